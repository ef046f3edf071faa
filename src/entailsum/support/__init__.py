"""Plumbing that the other packages share: checks, messages, file writing and the ILP solver."""
