"""Marks for one notebook: its statements run first, then the master's hidden tests.

A mistake is charged once. If a question loses marks, the notebook runs again with the master's
functions in place of the student's answers to the earlier questions, and a test that passes
either way earns its points.
"""

import re
from textwrap import shorten
from typing import NamedTuple

from entailsum.classroom.failures import Failure
from entailsum.classroom.master import SEED, Master, Question
from entailsum.classroom.runner import Outcome, run_steps
from entailsum.classroom.steps import (
    Step,
    defined_names,
    function_name,
    notebook_steps,
    with_functions,
)
from entailsum.classroom.submissions import Submission

MOST_FAILURES = 3  # failed statements that a row's notes name
LONGEST_NOTE = 200  # characters
PLAIN_FAILURES = (Failure.WRONG, Failure.UNANSWERED)  # these need no look from a person

TestId = tuple[str, str]  # the names of a question and of one of its tests


class Graded(NamedTuple):
    """The result of running one submission."""

    submission: Submission
    failed: dict[str, str]  # for each statement that failed, why
    lost: dict[TestId, str]  # for each test that earned nothing, why
    forgiven: set[TestId]  # the tests that failed only because of an earlier answer
    notes: list[str]  # what a person should look at

    def marks(self, question: Question) -> float:
        earned = [test for test in question.tests if (question.name, test.name) not in self.lost]
        return sum(test.points for test in earned)


def grade_submission(master: Master, submission: Submission, seconds: float) -> Graded:
    """Grade by the master's tests, whatever became of the checks in the student's copy."""
    tests = _test_steps(master)
    if submission.problem:
        notes = [submission.problem, *submission.notes]
        return Graded(submission, {}, dict.fromkeys(tests, submission.problem), set(), notes)
    statements = notebook_steps(submission.code)
    outcomes = run_steps([*statements, *tests.values()], master.setup, seconds)
    failed = {s.name: outcomes[s.name].error for s in statements if outcomes[s.name].error}
    first_losses = _losses(tests, outcomes)

    worth_repeating = _without_hopeless(statements, outcomes)
    losses: dict[TestId, Outcome] = {}
    for question in master.tested_questions:
        own = {test: loss for test, loss in first_losses.items() if test[0] == question.name}
        losses |= _try_again(master, question, own, worth_repeating, seconds)

    notes = _notes(master, statements, failed, losses) + _seed_notes(master, submission)
    notes = [shorten(note, LONGEST_NOTE) for note in dict.fromkeys(notes)]
    lost = {test: loss.error for test, loss in losses.items()}
    forgiven = first_losses.keys() - losses.keys()
    return Graded(submission, failed, lost, forgiven, [*submission.notes, *notes])


def require_full_marks(master: Master, seconds: float) -> None:
    """Grade the master's own solution, so that no student pays for a broken test or install."""
    graded = grade_submission(master, Submission("", "", master.notebook.cells), seconds)
    errors = graded.failed | {" ".join(test): error for test, error in graded.lost.items()}
    if errors:
        name, error = next(iter(errors.items()))
        raise ValueError(f"the solution in {master.path} fails at {name}: {error}")


def earlier_functions(master: Master, question: Question) -> dict[str, str]:
    """Return the source of each function in the solutions to the earlier tested questions."""
    earlier = master.tested_questions[: master.tested_questions.index(question)]
    steps = notebook_steps([code for each in earlier for code in each.solution_code])
    return {function_name(s.source): s.source for s in steps if function_name(s.source)}


def _test_steps(master: Master) -> dict[TestId, Step]:
    steps = {}
    for question in master.questions:
        for test in question.tests:
            name = f"{question.name} {test.name}"
            step = Step(name, test.source, question.name, question.may_not_call)
            steps[question.name, test.name] = step
    return steps


def _losses(tests: dict[TestId, Step], outcomes: dict[str, Outcome]) -> dict[TestId, Outcome]:
    """Return the tests that earn nothing. An answer that borrows loses its whole question."""
    borrowed = {}
    for step in tests.values():
        if outcomes[step.name].failure == Failure.BORROWED:
            borrowed[step.group] = outcomes[step.name]
    results = {test: borrowed.get(step.group, outcomes[step.name]) for test, step in tests.items()}
    return {test: outcome for test, outcome in results.items() if outcome.error}


def _without_hopeless(statements: list[Step], outcomes: dict[str, Outcome]) -> list[Step]:
    """Leave out each statement that had to be stopped though it uses no function of the notebook.

    A better answer to an earlier question cannot mend it, and it would use up its time again.
    """
    functions = {function_name(step.source) for step in statements}
    return [
        step
        for step in statements
        if not outcomes[step.name].stopped or functions & set(re.findall(r"\w+", step.source))
    ]


def _try_again(
    master: Master,
    question: Question,
    losses: dict[TestId, Outcome],
    statements: list[Step],
    seconds: float,
) -> dict[TestId, Outcome]:
    """Return those of a question's ``losses`` that remain when the earlier answers are right."""
    correct = earlier_functions(master, question)
    is_attempted = any(loss.failure != Failure.UNANSWERED for loss in losses.values())
    uses_them = any(name in step.source for name in correct for step in statements)
    if not (is_attempted and uses_them):
        return losses
    steps = with_functions(statements, correct)
    tests = {test: step for test, step in _test_steps(master).items() if test in losses}
    return _losses(tests, run_steps([*steps, *tests.values()], master.setup, seconds))


def _notes(
    master: Master, statements: list[Step], failed: dict[str, str], losses: dict[TestId, Outcome]
) -> list[str]:
    """Return the reasons to think that the marks may not reflect the student's work."""
    notes = [f"{name}: {error}" for name, error in failed.items()][:MOST_FAILURES]
    kinds = {losses[test].failure if test in losses else "" for test in _test_steps(master)}
    if kinds == {Failure.UNANSWERED}:
        return ["no question is answered: was it saved?"]
    for (question, _), loss in losses.items():
        if loss.failure not in PLAIN_FAILURES:
            notes.append(f"{question}: {loss.error}")
    if kinds == {Failure.UNDEFINED}:
        return [f"defines none of the answers: is it {master.name}?", *notes[:MOST_FAILURES]]
    if losses:
        names = [name for step in statements for name in defined_names(step.source)]
        functions = [function_name(step.source) for step in statements]
        notes += [f"{name} is defined twice" for name in functions if names.count(name) > 1]
    return notes


def _seed_notes(master: Master, submission: Submission) -> list[str]:
    seeds = {int(seed) for seed in SEED.findall("\n".join(submission.code))}
    others = sorted(seeds - {master.seed})
    return [f"has SEED = {seed}, but was graded with {master.seed}" for seed in others]
