from collections.abc import Sequence
from itertools import groupby
from typing import Self

from django.template.defaultfilters import pluralize
from django.utils.text import get_text_list
from pydantic import BaseModel

from campaigns.log.events import Appearance, EventBody, Highlight, Reader, RecapPart, Way, counted
from lore.people.names import COPY_MARK
from play.state.fight_plans import PARTY
from rules.dice import Result


class Called(EventBody, frozen=True):
    kind = "called"
    overheard = True

    text: str
    for_gms: bool

    def alert(self, reader: Reader) -> str:
        called = (reader.is_gm and not reader.is_author) if self.for_gms else reader.is_recipient
        return self.text if called else ""


class Initiative(BaseModel, frozen=True):
    name: str
    score: int | None
    results: tuple[Result, ...] = ()
    typed: bool = False
    veiled: bool = False


class Ordered(EventBody, frozen=True):
    """The top of a round, or the initiative of latecomers."""

    kind = "ordered"
    template = "play/fights/log/ordered.jinja"

    heading: str
    initiatives: tuple[Initiative, ...] = ()

    def view_for(self, reader: Reader) -> Self:
        if reader.is_gm:
            return self
        shown = (Initiative(name=each.name, score=None) if each.veiled else each for each in self.initiatives)
        return self.model_copy(update={"initiatives": tuple(shown)})

    def words(self) -> str:
        order = ", ".join(each.name if each.score is None else f"{each.name} {each.score}" for each in self.initiatives)
        return f"{self.heading}: {order}" if order else self.heading

    def highlights(self) -> Sequence[Highlight]:
        return [Highlight(RecapPart.FIGHTS, "A fight is still going on.")]


class Fate(BaseModel, frozen=True):
    side: str
    state: str
    names: tuple[str, ...]

    def words(self) -> str:
        return f"{get_text_list([*self.names], 'and')} {self.state}"


class Ended(EventBody, frozen=True):
    kind = "fight_ended"
    template = "play/fights/log/ended.jinja"
    landmark = has_appearances = True

    rounds: int
    round_name: str
    seconds: int
    fates: tuple[Fate, ...]
    leaves_fallen: bool = False
    treasure_in: str = ""  # the fight's uid, if it has any

    def view_for(self, reader: Reader) -> Self:
        return self if reader.is_gm else self.model_copy(update={"treasure_in": ""})

    def words(self) -> str:
        return f"The fight is over after {self._outcome()}"

    def highlights(self) -> Sequence[Highlight]:
        return [Highlight(RecapPart.FIGHTS, f"A fight of {self._outcome()}", in_story=self._in_story())]

    def appearances(self) -> Sequence[Appearance]:
        return [Appearance(Way.FOUGHT, name) for fate in self.fates if fate.side != PARTY for name in fate.names]

    @property
    def by_side(self) -> list[tuple[str, list[Fate]]]:
        return [(side, list(fates)) for side, fates in groupby(self.fates, key=lambda fate: fate.side)]

    def _outcome(self) -> str:
        sides = (f"{side}: {'; '.join(fate.words() for fate in fates)}." for side, fates in self.by_side)
        return " ".join([f"{self._length}.", *sides])

    @property
    def _length(self) -> str:
        return f"{self.rounds} {self.round_name}{pluralize(self.rounds)}"

    def _in_story(self) -> str:
        """The story has said who fought, so this names only those who were hurt, and counts those that are alike."""
        hurt: dict[str, list[str]] = {}
        for fate in (each for each in self.fates if each.state != "unhurt"):
            stems = [name if fate.side == PARTY else COPY_MARK.sub("", name) for name in fate.names]
            alike = (stem if stems.count(stem) > 1 else name for stem, name in zip(stems, fate.names, strict=True))
            hurt.setdefault(fate.state, []).extend(alike)
        toll = "; ".join(f"{counted(names)} {state}" for state, names in hurt.items())
        return f"The fight is over after {self._length}{toll and f', leaving {toll}'}."
