"""The story of a character's creation. It holds only text and dice, so later rule changes cannot alter it."""

from collections.abc import Iterable
from typing import Literal

from pydantic import BaseModel

from characters.wizard.models import Draft, Progress
from rules.dice import Result, whole_percent
from rules.game import Created, Lost
from rules.procedures import Review, Roll, Stage, Step, Tell, Throw, Tone
from rules.refusal import Refusal


class StoryLine(BaseModel, frozen=True):
    kind: Literal["chapter", "tell", "choice", "roll"]
    text: str
    tone: Tone = Tone.PLAIN
    key: str = ""
    answer: str = ""
    result: Result | None = None
    target: str = ""
    chance: str = ""
    typed: bool = False


class Story(BaseModel, frozen=True):
    lines: list[StoryLine]
    set_aside: list[StoryLine]  # rolls dropped when an earlier answer was changed
    name: str = ""
    loss: Lost | None = None

    @property
    def rolls(self) -> list[StoryLine]:
        return [line for line in (*self.lines, *self.set_aside) if line.kind == "roll"]

    @property
    def last_roll(self) -> StoryLine | None:
        return next((line for line in reversed(self.lines) if line.kind == "roll"), None)

    @property
    def typed_rolls(self) -> list[StoryLine]:
        return [line for line in self.rolls if line.typed]


def story_of(draft: Draft) -> Story:
    if draft.stored_story is not None:
        return Story.model_validate(draft.stored_story)
    try:
        return written_down(draft, draft.replay())
    except Refusal:
        # The campaign's tables can no longer run this draft, but its dice are still on record.
        return written_down(draft, Progress())


def written_down(draft: Draft, progress: Progress) -> Story:
    used = {step.throw for step in progress.trail if isinstance(step, Step)}
    return Story(
        lines=lines_of(progress.trail),
        set_aside=[_unused(throw) for throw in draft.record.throws if throw not in used],
        name=progress.result.name if isinstance(progress.result, Created) else "",
        loss=progress.result if isinstance(progress.result, Lost) else None,
    )


def lines_of(trail: Iterable[Step | Tell | Stage]) -> list[StoryLine]:
    """A chapter gets its heading once, and only when something happens in it."""
    lines, chapter, headed = list[StoryLine](), "", ""
    for entry in trail:
        if isinstance(entry, Stage):
            chapter = entry.heading or entry.section
        elif isinstance(entry, Tell) or not isinstance(entry.prompt, Review):
            if chapter != headed:
                lines.append(StoryLine(kind="chapter", text=(headed := chapter)))
            lines.append(
                line_of(entry) if isinstance(entry, Step) else StoryLine(kind="tell", text=entry.text, tone=entry.tone)
            )
    return lines


def line_of(step: Step) -> StoryLine:
    prompt = step.prompt
    if not isinstance(prompt, Roll) or step.throw is None:
        return StoryLine(kind="choice", text=prompt.title, key=prompt.key, answer=step.described)
    chance = "" if prompt.chance is None else whole_percent(prompt.chance)
    return StoryLine(
        kind="roll", text=prompt.title, result=step.answer, target=prompt.target, chance=chance, typed=step.throw.typed
    )


def _unused(throw: Throw) -> StoryLine:
    return StoryLine(kind="roll", text=throw.title, result=throw.result, target=throw.target, typed=throw.typed)
