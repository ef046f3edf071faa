"""The blocks of a document, and everything that decides what counts as a sentence of its prose."""
