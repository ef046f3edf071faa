"""The helpers that the notebooks call, and the tools that run, check and publish them."""
