"""The PDF reader. A PDF stores placed glyphs, so its structure is inferred, step by step.

1. ``objects``, ``glyphs`` and ``fonts`` read what PDFium finds on a page, through ``calls``.
2. ``hidden``, ``shapes`` and ``placing`` keep what a reader can see, and turn it upright.
3. ``spans`` and ``lines`` make lines, which ``characters`` and ``right_to_left`` spell out.
4. ``bands``, ``tables`` and ``cells`` make rows; ``paragraphs`` and ``breaks`` gather the rest.
5. ``margins``, ``labels``, ``order``, ``headings`` and ``title`` say what each paragraph is.
6. ``joining``, ``hyphens`` and ``blocks`` join paragraphs across columns and pages into blocks.

``pages`` runs steps 1 to 4 on each page, and ``document`` runs the rest.
"""

from entailsum.readers.pdf.document import read_pdf

__all__ = ["read_pdf"]
