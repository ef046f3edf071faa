"""Which of a document's headings divide it into its main sections."""

from collections import Counter
from collections.abc import Iterable

from entailsum.prose.blocks import Block

MOST_OF_THE_TEXT = 3 / 4  # a section with this share of it gives way to its subsections
Headings = tuple[str, ...]  # those that a block stands under, outermost first


def main_headings(blocks: Iterable[Block]) -> dict[Headings, str]:
    """Return the heading of the main section, for the ``headings`` of each block in the text.

    The main headings are the outermost ones, except that one which stands over most of the text
    divides nothing, so those under it count too. Text that stands under the title alone gets "".
    """
    sizes: Counter[Headings] = Counter()
    for block in blocks:
        if block.start is not None:
            sizes[block.headings] += len(block.text)

    main = dict.fromkeys(sizes, "")
    depth = 0
    inside = [path for path in sizes if path]
    while inside:
        section_sizes: Counter[str] = Counter()
        for path in inside:
            section_sizes[path[depth]] += sizes[path]
        largest, size = section_sizes.most_common(1)[0]
        holds_most = size >= MOST_OF_THE_TEXT * sizes.total()
        is_alone = len(section_sizes) == 1
        is_title = is_alone and holds_most
        if not is_title:
            main.update({path: path[depth] for path in inside})
        if not holds_most and not is_alone:
            break
        inside = [path for path in inside if path[depth] == largest and len(path) > depth + 1]
        depth += 1
    return main
