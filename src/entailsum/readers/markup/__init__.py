"""HTML to blocks. The readers of Word, Markdown, EPUB and the like write HTML and come here too.

``dom`` parses it. ``styles`` and ``rendering`` leave only what a browser would show. ``tables``
and ``passages`` cut that into rows and paragraphs, ``roles`` says what the markup makes of each,
and ``headings`` finds the headings that only look like headings. ``pages`` calls them in order.
"""
