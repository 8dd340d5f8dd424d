"""Turns each stateless question into its route, and its batch route."""

import inspect
import types
from collections.abc import Iterator, Sequence
from typing import TypedDict

from app.api.answers import written_in_parts
from app.api.problems import Problem, input_problem
from app.api.routes import OPEN, Call, Route
from caipan.questions import fields
from caipan.questions.question import Question, Questions
from caipan.questions.request import Read, Request
from caipan.rules.errors import InputError

LARGEST_BATCH = 1000


class FailedItem(TypedDict):
    """Stands in for the answer to a bad item. Its pointers start at that item."""

    error: Problem


class _Batch(Request):
    items: Read[Sequence[object]]


def routes_of(questions: Questions) -> Iterator[Route]:
    for question in questions:
        yield _single(question, questions.tag)
        if question.has_batch:
            yield _batch(question, questions.tag)


def _single(question: Question, tag: str) -> Route:
    def view(_call: Call, body: Request) -> object:
        return question.view(body)

    view.__name__, view.__doc__ = question.view.__name__, question.view.__doc__
    answer, request, example = question.answer, question.request, question.example
    return Route("POST", question.path, tag, view, OPEN, answer, body=request, example=example)


def _batch(question: Question, tag: str) -> Route:
    def view(call: Call, body: _Batch) -> object:
        items = body.items
        call.charge(len(items))
        answers = (_answer(question, item) for item in items)
        return written_in_parts({"results": answers}, call.language)

    summary = (inspect.getdoc(question.view) or "").partition("\n")[0].rstrip(".")
    view.__name__ = f"{question.view.__name__}_batch"
    view.__doc__ = f"{summary}, in a batch.\n\nUp to {LARGEST_BATCH} items, answered in order."
    item_type, answer = question.request, question.answer
    item = Read(lambda value: value, {"$ref": item_type})
    items = fields.many("The requests.", item, LARGEST_BATCH).needed()
    request = type(f"{item_type.__name__}Batch", (_Batch,), {"items": items})
    results = {"results": types.GenericAlias(list, answer | FailedItem)}
    name = "".join(word.title() for word in view.__name__.split("_")) + "Results"
    batch_answer = types.new_class(
        name, (TypedDict,), exec_body=lambda body: body.update(__annotations__=results)
    )
    path, example = f"{question.path}/batch", {"items": [question.example]}
    return Route("POST", path, tag, view, OPEN, batch_answer, body=request, example=example)


def _answer(question: Question, item: object) -> object:
    try:
        return question.ask(item)
    except InputError as error:
        return FailedItem(error=input_problem(error))
