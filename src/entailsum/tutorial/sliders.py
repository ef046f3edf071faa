"""A lesson's slider: a widget in JupyterLab, and a set of finished frames for the site."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from IPython.display import display
from ipywidgets import SelectionSlider

from entailsum.figures.style import Chart
from entailsum.tutorial.session import is_headless

FRAMES_TYPE = "application/vnd.entailsum.slider+json"  # how a notebook stores the frames
MOST_FRAMES = 9
FRAME_DPI = 96  # lower than a figure's, to keep the notebook small
LOST_WIDGET_ADVICE = '(If you see "model not found" and no slider, run the notebook again.)'


@dataclass(frozen=True)
class Frames:
    """A chart for each of some of a slider's values. The site makes a slider of them."""

    name: str
    charts: dict[Any, Chart]

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        if not self.charts:
            return {"text/plain": f"(In JupyterLab there is a slider for {self.name} here.)"}
        frames = [
            {"value": str(value), "png": chart.png_as_text(FRAME_DPI), **chart.metadata}
            for value, chart in self.charts.items()
        ]
        advice = f"(In JupyterLab, and on the lessons' site, there is a slider for {self.name}.)"
        return {"text/plain": advice, FRAMES_TYPE: {"name": self.name, "frames": frames}}


def slider(draw: Callable[[Any], object], name: str, values: Iterable[Any]) -> Frames | None:
    """Show ``draw(value)`` under a slider. In a headless run, return its charts as frames."""
    choices = list(values)
    if is_headless():
        drawn = {value: draw(value) for value in _spread(choices)}
        charts = {value: chart for value, chart in drawn.items() if isinstance(chart, Chart)}
        return Frames(name, charts)

    widget = SelectionSlider(options=choices, description=name, continuous_update=False)
    widget.index = len(choices) // 2
    display({"text/plain": LOST_WIDGET_ADVICE}, raw=True)
    display(widget)
    # A saved notebook loses its widgets, so the picture is an ordinary output that is updated.
    picture = display(draw(widget.value), display_id=True)
    widget.observe(lambda change: picture.update(draw(change.new)), "value")
    return None


def _spread(values: list[Any]) -> list[Any]:
    """Return at most ``MOST_FRAMES`` of the values, evenly spaced from the first to the last."""
    count = min(len(values), MOST_FRAMES)
    places = np.linspace(0, len(values) - 1, count).round().astype(int)
    return [values[place] for place in places]
