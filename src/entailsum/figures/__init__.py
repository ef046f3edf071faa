"""The lessons' figures. Each function returns a ``Chart``, which a notebook can display."""
