"""Assignments: the checks and data that students use, and the instructor's commands."""

from entailsum.classroom import assignment_data as samples
from entailsum.classroom.hints import check
from entailsum.classroom.rounding import near

__all__ = ["check", "near", "samples"]
