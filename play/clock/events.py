from collections.abc import Sequence
from typing import Self

from pydantic import BaseModel

from campaigns.log.events import EventBody, Highlight, Reader, RecapPart
from play.results.lines import ResultLine, sentences


class Report(BaseModel, frozen=True):
    """What happened to one character. Its secret lines are for the GM."""

    name: str
    npc: bool
    lines: tuple[ResultLine, ...] = ()
    effects: tuple[str, ...] = ()
    wounds: bool = False

    def __bool__(self) -> bool:
        return bool(self.lines or self.effects)

    def words(self) -> str:
        return f"{self.name}: {sentences(*(line.words() for line in self.lines), *self.effects)}"

    def highlights(self) -> Sequence[Highlight]:
        return [Highlight(RecapPart.WOUNDS, label, about=self.name) for label in self.effects if self.wounds]

    def for_players(self) -> Self | None:
        """None if they may know nothing of it, since even a bare name would betray a secret."""
        shown = self.model_copy(update={"lines": tuple(line for line in self.lines if not line.secret)})
        return shown if shown and not self.npc else None


class RulesActed(EventBody, frozen=True):
    """What the rules did to one character automatically, such as a round of burning."""

    kind = "befell"
    template = "play/log/befell.jinja"

    report: Report

    def view_for(self, reader: Reader) -> Self:
        return self if reader.is_gm else self.model_copy(update={"report": self.report.for_players()})

    def words(self) -> str:
        return self.report.words() if self.report else ""

    def highlights(self) -> Sequence[Highlight]:
        return self.report.highlights() if self.report else ()


class TimePassed(EventBody, frozen=True):
    kind = "time_passed"
    template = "play/log/time_passed.jinja"

    span: str
    until: str
    reports: tuple[Report, ...] = ()

    def view_for(self, reader: Reader) -> Self:
        if reader.is_gm:
            return self
        return self.model_copy(update={"reports": tuple(filter(None, map(Report.for_players, self.reports)))})

    def words(self) -> str:
        return sentences(self.gist(), *(report.words() for report in self.reports))

    def gist(self) -> str:
        return f"{self.span} later: {self.until}."

    def highlights(self) -> Sequence[Highlight]:
        wounds = (each for report in self.reports for each in report.highlights())
        return [Highlight(RecapPart.STORY, self.gist()), *wounds]
