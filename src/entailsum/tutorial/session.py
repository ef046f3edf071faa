"""Who is running a notebook: a person, a batch job, or the command that saves the lessons."""

import os

from IPython import get_ipython

SAVING = "ENTAILSUM_SAVING_LESSONS"  # set in the kernel by ``python -m entailsum.tutorial``


def is_headless() -> bool:
    """Return True if nobody is at the keyboard, as under papermill or nbconvert.

    Such programs tell the kernel that a cell may not ask for input.
    """
    kernel = getattr(get_ipython(), "kernel", None)
    if kernel is None:
        return True
    request = kernel.get_parent().get("content", {})
    return not request.get("allow_stdin")


def has_reader() -> bool:
    """Return True if the notebook is being run to be read, and False if it is a batch job."""
    return SAVING in os.environ or not is_headless()
