"""A screen is a place in a draft's replay: a prompt, answered or not, or the review after the last."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pydantic import JsonValue

from characters.wizard.models import Draft, Progress
from characters.wizard.story import StoryLine, line_of, lines_of
from rules.game import Created, Lost
from rules.procedures import Decision, Prompt, Stage, Step
from rules.sheets import Sheet

LAST_SECTION = "Review"
# The rest of the story is fetched on request, so that a late step costs no more to draw than an early one.
RECENT_ENTRIES = 6


@dataclass(frozen=True)
class Section:
    name: str
    current: bool
    done: bool
    key: str | None  # of the prompt that opens it: empty for the review, None if it has not been reached


def first_open_key(progress: Progress) -> str:
    return progress.waiting.key if progress.waiting else ""


def key_after(progress: Progress, key: str) -> str:
    """The next decision, or else the first open prompt. Rolls already made are skipped."""
    steps = [entry for entry in progress.trail if isinstance(entry, Step)]
    place = next((place for place, step in enumerate(steps, 1) if step.prompt.key == key), len(steps))
    return next((step.prompt.key for step in steps[place:] if step.throw is None), first_open_key(progress))


class Screen:
    def __init__(self, draft: Draft, at: str = "", after: str = "") -> None:
        """`after` is the key of the prompt just answered. Whatever followed it is shown as new."""
        self.draft = draft
        self.here = draft.replay(until=at)
        self.whole = draft.replay() if self.here.revisited else self.here
        self._after = after

    @property
    def prompt(self) -> Prompt[Any] | None:
        return self.here.waiting

    @property
    def created(self) -> Created[Any] | None:
        return self.here.result if isinstance(self.here.result, Created) else None

    @property
    def loss(self) -> Lost | None:
        return self.here.result if isinstance(self.here.result, Lost) else None

    @property
    def previous(self) -> JsonValue:
        return self.draft.record.previous(self.prompt) if isinstance(self.prompt, Decision) else None

    @property
    def sent_back(self) -> bool:
        """Whether a change of rules has moved the draft since its owner's last step."""
        return self.draft.record.stood_at not in (None, self.furthest)

    @property
    def thrown(self) -> StoryLine | None:
        """The recorded dice, when the player has gone back to a roll."""
        step = self.here.revisited
        return line_of(step) if step and step.throw else None

    @property
    def sheet(self) -> Sheet | None:
        return self.created.sheet if self.created else self.here.stage.sheet if self.here.stage else None

    @property
    def layout(self) -> object:
        book = self.draft.campaign.rulebook
        return book.game.layout(book, self.sheet)

    @property
    def back(self) -> str:
        return next(reversed(self.here.decisions), "")

    @property
    def furthest(self) -> str:
        return first_open_key(self.whole)

    @cached_property
    def _news_begins(self) -> int:
        places = {entry.prompt.key: place for place, entry in enumerate(self.here.trail) if isinstance(entry, Step)}
        return places.get(self._after, max(places.values(), default=0))

    @property
    def news(self) -> list[StoryLine]:
        """The latest dice, and what they meant."""
        lines = [line for line in lines_of(self.here.trail[self._news_begins :]) if line.kind != "choice"]
        return lines if any(line.kind != "chapter" for line in lines) else []

    @property
    def recent(self) -> list[StoryLine]:
        return lines_of(self.here.trail[self._story_begins :])

    @property
    def story_is_cut(self) -> bool:
        return self._story_begins > 0

    @property
    def _story_begins(self) -> int:
        return max(len(self.here.trail) - RECENT_ENTRIES, 0) if self.prompt else 0

    @property
    def sections(self) -> list[Section]:
        names = [*self.draft.campaign.game.sections, LAST_SECTION]
        current, furthest, openings = section_of(self.here), section_of(self.whole), self._openings()
        passed = names[: names.index(furthest)] if furthest in names else []
        return [
            Section(name, name == current, name in passed and name != current, openings.get(name)) for name in names
        ]

    def _openings(self) -> dict[str, str]:
        """For each section reached, its first decision; failing that, its first roll."""
        section = ""
        rolls: dict[str, str] = {}
        decisions: dict[str, str] = {}
        for entry in self.whole.trail:
            if isinstance(entry, Stage):
                section = entry.section
            elif isinstance(entry, Step):
                (rolls if entry.throw else decisions).setdefault(section, entry.prompt.key)
        return rolls | {section_of(self.whole): self.furthest} | decisions


def section_of(progress: Progress) -> str:
    if isinstance(progress.result, Created):
        return LAST_SECTION
    return progress.stage.section if progress.stage else ""
