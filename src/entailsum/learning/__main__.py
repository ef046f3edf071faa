"""``python -m entailsum.learning``: learn the default method's weights again."""

import argparse
import sys
from pathlib import Path

from tqdm import tqdm

from entailsum.coverage.model import WEIGHTS
from entailsum.learning.examples import Example, corpus_examples, document_example
from entailsum.learning.labels import labelled_documents
from entailsum.learning.training import CORPORA, learn, write_weights
from entailsum.support.messages import one_line


def document_examples() -> list[Example]:
    """Read the labelled documents, and say which of them could not be had."""
    examples = []
    for labelled in tqdm(labelled_documents(), "documents", disable=None):
        try:
            examples.append(document_example(labelled))
        except (OSError, ValueError) as error:
            print(f"note: {labelled.file} is left out: {one_line(error)}", file=sys.stderr)
    if not examples:
        raise OSError("no document could be read; set ENTAILSUM_KEYPOINTS to a folder of them")
    return examples


def main(argv: list[str] | None = None) -> int:
    """Learn the weights, write them to a file, and return the exit status."""
    parser = argparse.ArgumentParser("python -m entailsum.learning", description=__doc__)
    parser.add_argument("output", type=Path, help=f"the CSV file to write; ours is {WEIGHTS}")
    output = parser.parse_args(argv).output
    try:
        examples = document_examples()
        for name in tqdm(CORPORA, "corpora", disable=None):
            examples += corpus_examples(name)
        weights = learn(examples)
        write_weights(output, weights)
    except (OSError, ValueError) as error:
        print(f"entailsum: {one_line(error)}", file=sys.stderr)
        return 2
    print(f"Learned from {len(examples):,} texts, and wrote {len(weights):,} rows to {output}.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
