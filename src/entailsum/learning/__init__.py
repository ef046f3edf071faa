"""Learning the default method's weights. ``python -m entailsum.learning`` does it again."""
