"""Loading a pretrained network, and running it in batches. This needs the extra ``models``."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from tqdm.auto import tqdm

Model = str | Path  # a name on the Hugging Face Hub, or a folder
Texts = tuple[str, ...]  # what a network reads at once: one text, or a pair

LARGE_CHECKER = "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"
SMALL_CHECKER = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
MULTILINGUAL_CHECKER = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
NLI_SCORER = "cross-encoder/nli-deberta-v3-xsmall"
EMBEDDING_SCORER = "sentence-transformers/all-MiniLM-L6-v2"
REVISIONS = {  # these models are pinned, so that a new upload cannot change a result
    LARGE_CHECKER: "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7",
    SMALL_CHECKER: "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
    MULTILINGUAL_CHECKER: "b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
    NLI_SCORER: "a150876415327c80daeff35ca6f68f5ed8cf5c24",
    EMBEDDING_SCORER: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
}
MEGABYTES = {  # to download, at those revisions
    LARGE_CHECKER: 880,
    SMALL_CHECKER: 380,
    MULTILINGUAL_CHECKER: 570,
    NLI_SCORER: 290,
    EMBEDDING_SCORER: 90,
}

WEIGHTS = ("model.safetensors", "pytorch_model.bin")
MAX_TOKENS = 512
MAX_REMEMBERED = 100_000  # results kept for each model, so that a long job's memory is bounded
BATCH_CHARACTERS = 5_000  # with padding; a larger batch is no faster, and delays the progress bar
MOST_PADDING = 1.5  # the longest item of a batch is at most this many times its shortest


@dataclass
class Network:
    """A loaded model, its tokenizer, and the results that it has given. Nothing is kept on disk."""

    model: Any
    tokenizer: Any
    revision: str | None  # the commit on the Hub; a folder has none
    known: dict[Texts, np.ndarray] = field(default_factory=dict)

    @property
    def most_tokens(self) -> int:
        """The length to which an item is cut. Of a pair, the longer text is cut first."""
        return min(self.tokenizer.model_max_length, MAX_TOKENS)

    def run(self, items: Sequence[Texts], size: int, read: Callable) -> list[np.ndarray]:
        """Return ``read(output, mask)`` for each item, running up to ``size`` items at a time."""
        if len(self.known) > MAX_REMEMBERED:
            self.known.clear()
        new = set(items) - self.known.keys()
        # The bar appears only on a terminal or in a notebook, and only if the work takes a while.
        with tqdm(total=len(new), desc="Reading", delay=1, leave=False, disable=None) as progress:
            for batch in batches(new, size):
                columns = [list(column) for column in zip(*batch, strict=True)]
                inputs = self.tokenizer(
                    *columns,
                    padding=True,
                    truncation=True,
                    max_length=self.most_tokens,
                    return_tensors="pt",
                ).to(self.model.device)
                results = read(self.model(**inputs), inputs["attention_mask"])
                self.known.update(zip(batch, results.cpu().numpy(), strict=True))
                progress.update(len(batch))
        return [self.known[item] for item in items]


def batches(items: set[Texts], size: int) -> Iterator[list[Texts]]:
    """Group items of similar length, so that little of each batch is padding."""
    batch: list[Texts] = []
    for item in sorted(items, key=lambda item: (_length(item), item)):
        is_full = len(batch) == size or (len(batch) + 1) * _length(item) > BATCH_CHARACTERS
        if batch and (is_full or _length(item) > MOST_PADDING * _length(batch[0])):
            yield batch
            batch = []
        batch.append(item)
    if batch:
        yield batch


def _length(item: Texts) -> int:
    return sum(map(len, item))


def installed() -> bool:
    """Return True if the extra is there, without the seconds that it takes to import."""
    return all(find_spec(name) for name in ("torch", "transformers"))


def check_installed() -> None:
    """Raise an error that says how to install the extra, if it is missing."""
    if not installed():
        raise ValueError(
            "a model needs torch and transformers: in entailsum's folder, "
            'run pip install ".[models]"; or use the lexical scorer'
        )


@lru_cache(maxsize=3)
def load(kind: str, model: Model, device: str | None, dtype: str) -> Network:
    """Load ``model`` as the transformers class ``kind``, on ``device`` or else on any GPU."""
    check_installed()
    import torch
    import transformers

    folder = Path(model).expanduser()
    name = str(folder if folder.is_dir() else model)
    is_at_hand = folder.is_dir() or any(_cached_file(name, file) for file in WEIGHTS)
    if not is_at_hand and name in MEGABYTES:
        print(f"Downloading {name} ({MEGABYTES[name]} MB). This happens once.", file=sys.stderr)
    options: dict[str, Any] = {"revision": REVISIONS.get(name, "main"), "trust_remote_code": False}
    try:
        with _progress_bars(shown=not is_at_hand):
            tokenizer = transformers.AutoTokenizer.from_pretrained(name, **options)
            network = getattr(transformers, kind).from_pretrained(name, **options)
    except Exception as error:  # the Hub, the tokenizers and each file format have their own
        cause = str(error).strip().partition("\n")[0]
        raise OSError(
            f"could not load model={name!r}: give a name on the Hugging Face Hub (its first use "
            f"needs a network), or a folder made by save_pretrained. The cause: {cause}"
        ) from error
    if len(tokenizer) <= len(tokenizer.all_special_tokens):  # made up, for want of its files
        raise OSError(f"model={name!r} has no tokenizer; save one there with save_pretrained")
    device = device or best_device()
    dtype = fastest_dtype(device) if dtype == "auto" else dtype
    network = network.to(device, getattr(torch, dtype)).eval().requires_grad_(False)
    config = None if folder.is_dir() else _cached_file(name, "config.json")
    revision = config.parent.name if config else None  # the cache has a folder for each commit
    return Network(network, tokenizer, revision)


@contextmanager
def _progress_bars(*, shown: bool) -> Iterator[None]:
    """Hide the bars of transformers for a while, unless they are to show a download."""
    from transformers.utils import logging

    hides = logging.is_progress_bar_enabled() and not shown
    if hides:
        logging.disable_progress_bar()
    try:
        yield
    finally:
        if hides:
            logging.enable_progress_bar()


def _cached_file(name: str, file: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    try:
        path = try_to_load_from_cache(name, file, revision=REVISIONS.get(name, "main"))
    except ValueError:  # no name that the Hub could have, as loading it will explain
        return None
    return Path(path) if isinstance(path, str) else None


def best_device() -> str:
    """Return the name of the GPU's kind if there is one, and otherwise "cpu"."""
    import torch

    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"


def fastest_dtype(device: str) -> str:
    """Return "bfloat16" for a processor that has instructions for it, and otherwise "float32"."""
    import torch

    if device != "cpu" or not hasattr(torch.cpu, "get_capabilities"):  # older versions lack it
        return "float32"
    capabilities = torch.cpu.get_capabilities()
    has_bfloat16 = capabilities.get("avx512_bf16") or capabilities.get("amx_bf16")
    return "bfloat16" if has_bfloat16 else "float32"
