"""Markup as a tree of small parts, each drawn once for the values that it is given.

A part's template gets those values and nothing else. So two readers share its markup only if they were given equal
values, and two trees can be compared to find the few parts that a browser must be sent.
"""

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from hashlib import blake2b
from typing import Any

from django.db.models import Model
from django.template import Context, Engine
from django.urls import get_script_prefix
from django.utils.safestring import SafeString

PARTS_KEPT = 5_000
_HOLE = re.compile(r"<hole (\w+)>")  # Users' text cannot hold this, since it is escaped.
_ROOT = re.compile(r'<(\w+)[^>]*?\sid="([^"]*)"')


@dataclass(frozen=True, slots=True, eq=False)
class Frame:
    """A template's output: text, and between each two pieces of it a named hole."""

    texts: list[str]
    holes: list[str]
    tag: str
    id: str  # of its one outer element. Without one, it can be sent only within its parent.
    digest: str

    @classmethod
    def of(cls, markup: str) -> "Frame":
        pieces, root = _HOLE.split(markup), _ROOT.match(markup)
        return cls(pieces[::2], pieces[1::2], root[1] if root else "", root[2] if root else "", _digest(markup))


@dataclass(frozen=True, slots=True, eq=False)
class Drawing:
    frame: Frame
    digest: str
    filling: tuple[list["Drawing"], ...] = ()  # for each hole

    def __str__(self) -> SafeString:
        return SafeString(self._markup(frozenset()))

    def changes_since(self, old: "Drawing") -> Iterator[str]:
        """The elements that differ, each to replace the one with its id. Unchanged parts within them are left empty."""
        if self.digest == old.digest:
            return
        changed = self._changed_parts(old)
        if changed is None:
            yield self._markup(frozenset(old._digests()))
        for part, was in changed or ():
            yield from part.changes_since(was)

    def _changed_parts(self, old: "Drawing") -> list[tuple["Drawing", "Drawing"]] | None:
        """None if more has changed than the insides of parts with ids."""
        if self.frame.digest != old.frame.digest or list(map(len, self.filling)) != list(map(len, old.filling)):
            return None
        changed = [
            (part, was)
            for parts, were in zip(self.filling, old.filling, strict=True)
            for part, was in zip(parts, were, strict=True)
            if part.digest != was.digest
        ]
        return changed if all(part.frame.id and part.frame.id == was.frame.id for part, was in changed) else None

    def _digests(self) -> Iterator[str]:
        for parts in self.filling:
            for part in parts:
                yield part.digest
                if part.filling:
                    yield from part._digests()

    def _markup(self, known: frozenset[str]) -> str:
        frame = self.frame
        if frame.id and self.digest in known:
            return f'<{frame.tag} id="{frame.id}" data-same></{frame.tag}>'
        pieces = [frame.texts[0]]
        for parts, text in zip(self.filling, frame.texts[1:], strict=True):
            pieces += [*(part._markup(known) for part in parts), text]
        return "".join(pieces)


def draw(template: str, **values: Any) -> Drawing:
    """The values must be immutable, and equal only if they look the same.

    A drawing, or a list of them, is put where the template prints that name.
    """
    filling: dict[str, list[Drawing]] = {}
    for name, value in values.items():
        if isinstance(value, Drawing | list):
            filling[name] = value if isinstance(value, list) else [value]
            values[name] = _hole(name) if value else ""
    empty = _kept(template, get_script_prefix(), *values.items())
    if not empty.frame.holes:
        return empty
    filled = tuple(filling[name] for name in empty.frame.holes)
    digests = " ".join(["".join([part.digest for part in parts]) for parts in filled])
    return Drawing(empty.frame, _digest(empty.digest + digests), filled)


def draw_each(template: str, name: str, items: Iterable[Hashable], **values: Hashable) -> list[Drawing]:
    """As `draw` for each item, in a template without holes."""
    prefix, common = get_script_prefix(), tuple(values.items())
    return [_kept(template, prefix, (name, item), *common) for item in items]


def draw_afresh(template: str, values: Mapping[str, object]) -> Drawing:
    """For values that may change, or that cannot be compared."""
    frame = Frame.of(_template(template).render(Context(dict(values), use_l10n=False)).strip())
    return Drawing(frame, frame.digest)


@lru_cache(PARTS_KEPT)
def _kept(template: str, prefix: str, *values: tuple[str, Any]) -> Drawing:
    assert not any(isinstance(value, Model) for _, value in values), "A row stays equal to itself when it changes."
    return draw_afresh(template, dict(values))


@dataclass(frozen=True, eq=False)
class _Hole:
    name: str

    def __str__(self) -> SafeString:
        return SafeString(f"<hole {self.name}>")


_hole = cache(_Hole)


@cache
def _template(name: str) -> Any:
    return Engine.get_default().get_template(name)


def _digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=8).hexdigest()
