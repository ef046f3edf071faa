"""Pinned, checksummed and cached downloads of the open corpora."""

import json
import os
import sys
from importlib.resources import files
from pathlib import Path

import pooch

from entailsum.support.checks import check_choice

SOURCES = json.loads(files(__package__).joinpath("sources.json").read_text(encoding="utf-8"))


def cache_folder() -> Path:
    """Return the folder for downloads: ENTAILSUM_CACHE if that is set, or else the user's cache."""
    return Path(os.environ.get("ENTAILSUM_CACHE") or pooch.os_cache("entailsum")).expanduser()


def fetch(name: str) -> Path:
    """Return a corpus's folder in ENTAILSUM_CORPORA if that is set, or else download it once."""
    check_choice("download", name, SOURCES)
    if local := os.environ.get("ENTAILSUM_CORPORA"):
        folder = Path(local).expanduser() / name
        if not folder.is_dir():
            raise FileNotFoundError(f"{local} has no folder {name}; unset ENTAILSUM_CORPORA")
        return folder

    source = SOURCES[name]
    folder = cache_folder() / name
    if not all((folder / path).exists() for path in source["files"]):
        print(f"{name}: {source['credit']}.\nLicence: {source['licence']}.", file=sys.stderr)
    for path, checksum in source["files"].items():
        url = source["url"] + path
        target = folder / path
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            pooch.retrieve(url, f"sha256:{checksum}", target.name, target.parent, progressbar=True)
        except (OSError, ValueError) as error:
            cause = "its checksum is wrong" if isinstance(error, ValueError) else error
            raise OSError(
                f"could not download {url} ({cause}). Try again, or set ENTAILSUM_CORPORA to a "
                f"folder that holds {name}/{path}. The corpus aclsum needs no download."
            ) from error
    return folder
