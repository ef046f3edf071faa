"""One look for every figure, and a ``Chart``: a figure that carries its own alt text."""

import io
import warnings
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

import matplotlib as mpl
import seaborn as sns
from matplotlib import font_manager, rcsetup
from matplotlib.figure import Figure
from PIL import Image

PALETTE = sns.color_palette("colorblind")
BLUE = PALETTE[0]
ORANGE = PALETTE[1]
RED = PALETTE[3]
GREY = "#b8bcc2"
INK = "#262626"
PALE = "#cfe3f2"
MARKERS = "osDph"  # a second cue beside colour; each has room for a number
WIDTH = 7.5  # inches
DPI = 150  # dots to an inch in a saved figure
SCREEN_DPI = 96  # CSS pixels to an inch

# Fonts for scripts that DejaVu lacks, on Linux, Windows and macOS.
FALLBACK_FONTS = (
    "Noto Sans CJK SC",
    "Noto Sans CJK JP",
    "Noto Sans Devanagari",
    "Noto Sans Thai",
    "Microsoft YaHei",
    "Yu Gothic",
    "Malgun Gothic",
    "Nirmala UI",
    "Leelawadee UI",
    "Arial Unicode MS",
    "Hiragino Sans GB",
)


@cache
def _settings() -> dict[Any, Any]:
    installed = set(font_manager.get_font_names())
    return {
        **sns.axes_style("whitegrid"),
        **sns.plotting_context("notebook", font_scale=0.9),
        "axes.prop_cycle": rcsetup.cycler(color=PALETTE),
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.titlelocation": "left",
        "figure.constrained_layout.h_pad": 0.07,
        "figure.constrained_layout.w_pad": 0.07,
        "font.family": ["DejaVu Sans", *(name for name in FALLBACK_FONTS if name in installed)],
        "grid.color": "#e8e8e8",
        "legend.frameon": False,
        "text.parse_math": False,  # "$14 million, not $23 million" is not a formula
    }


@contextmanager
def style() -> Iterator[None]:
    """Apply the lessons' style within a ``with`` block, or to a function under ``@style()``."""
    with mpl.rc_context(_settings()), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield


def canvas(height: float = 3.2, width: float = WIDTH, **grid: Any) -> tuple[Figure, Any]:
    """Return a new figure, of this size in inches, and its axes. ``grid`` goes to ``subplots``."""
    figure = Figure((width, height), layout="constrained")
    return figure, figure.subplots(**grid)


@dataclass(frozen=True)
class Chart:
    """A figure, and what it shows in words. A notebook displays it as a PNG with that alt text.

    The function that draws a chart can only list what it drew. A lesson knows why the chart is
    there, and says so with ``described``.
    """

    figure: Figure
    alt: str
    drawn: str = ""  # the drawing function's own alt text, once ``described`` has replaced it

    def described(self, sentence: str) -> "Chart":
        """Return this chart with a sentence that says what to see in it as its alt text."""
        return replace(self, alt=sentence, drawn=self.drawn or self.alt)

    @style()
    def png(self, dpi: int = DPI) -> bytes:
        """Return the figure as the bytes of a PNG file."""
        drawn = io.BytesIO()
        self.figure.savefig(drawn, format="png", dpi=dpi, pil_kwargs={"compress_level": 0})
        # 256 colours look the same here, at a third of the bytes in every saved notebook.
        image = Image.open(drawn).convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE)
        packed = io.BytesIO()
        image.save(packed, format="png")
        return packed.getvalue()

    def png_as_text(self, dpi: int = DPI) -> str:
        """Return the PNG in Base64, as a notebook stores it."""
        return b64encode(self.png(dpi)).decode()

    @property
    def metadata(self) -> dict[str, Any]:
        """What a notebook stores with the picture. ``drawn`` shows when a saved one is stale."""
        stored = {"alt": self.alt, "width": round(self.figure.get_figwidth() * SCREEN_DPI)}
        if self.drawn:
            stored["drawn"] = self.drawn
        return stored

    @style()
    def save(self, path: Path | str) -> None:
        """Write the figure in the format that the name's ending asks for."""
        self.figure.savefig(path, dpi=DPI)

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, Any]]:
        data = {"image/png": self.png_as_text(), "text/plain": f"Figure: {self.alt}"}
        return data, {"image/png": self.metadata}
