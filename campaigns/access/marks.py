"""A GM who types %% expects a secret. A field that cannot hide text refuses the marks, so nothing leaks."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from rules.refusal import Refusal
from rules.secrets.marks import MARK

V = TypeVar("V", bound=Callable[..., Any])

# Fields that only echo stored text or hold a search, and so may contain marks.
NOT_WRITTEN = frozenset({"base", "before", "seen", "unanswered", "search", "words", "confirmation"})
FOR_GMS_ALONE = "gm_notes"


class MarksRefused(Refusal):
    def __init__(self, field: str) -> None:
        elsewhere = "They work in wiki pages, recaps, session notes and random tables."
        super().__init__(f"The %% marks hide nothing here, so this was not sent. {elsewhere}", field=field)


def takes_marks(*fields: str) -> Callable[[V], V]:
    """Allows %% in these fields, because the view keeps their secrets from players. Put it below `for_gms`."""

    def noting(view: V) -> V:
        view.takes_marks = fields  # type: ignore[attr-defined]
        return view

    return noting


def refuse_marks(sent: Mapping[str, object], view: object = None) -> None:
    """`sent` is a form's lists of values, or a JSON object."""
    for field in _marked(sent):
        if field not in getattr(view, "takes_marks", ()):
            raise MarksRefused(field)


def _marked(value: object, field: str = "") -> Iterator[str]:
    if isinstance(value, str) and MARK in value:
        yield field
    elif isinstance(value, list):
        for each in value:
            yield from _marked(each, field)
    elif isinstance(value, Mapping) and value.get("path") not in (FOR_GMS_ALONE, [FOR_GMS_ALONE]):
        for name in value.keys() - NOT_WRITTEN:
            yield from _marked(value[name], name)
