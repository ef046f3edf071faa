"""What the HTML-like formats share: parsing markup, and turning its elements into blocks."""
