"""A program, a lesson or a student's notebook written for version 0.2.0 must still import."""

from pathlib import Path
from pkgutil import resolve_name

import pytest

LIST = Path(__file__).parent / "data" / "names_version_2.txt"
NAMES = [line for line in LIST.read_text(encoding="utf-8").splitlines() if not line.startswith("#")]


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_a_released_name_still_imports(name):
    assert resolve_name(name) is not None
