"""Runs a procedure over its record, as far as the first prompt that has no answer."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from pydantic import JsonValue

from rules.dice import Dice, Scripted
from rules.procedures.prompts import Decision, Procedure, Prompt, Roll, Stage, Tell
from rules.procedures.record import Record, Throw
from rules.refusal import Refusal

T = TypeVar("T")

# Far beyond any lifepath or fight. A GM's table can say "roll again" on every row.
MOST_PROMPTS = 5000

# Offered each open prompt. It may add an answer or a throw to the record.
Filler = Callable[[Prompt[Any], Record], object]


@dataclass(frozen=True)
class Step:
    """A prompt that has its answer."""

    prompt: Prompt[Any]
    answer: Any
    throw: Throw | None = None

    @property
    def described(self) -> str:
        return self.prompt.describe(self.answer) if isinstance(self.prompt, Decision) else str(self.answer.total)


@dataclass
class Replay(Generic[T]):
    trail: list[Step | Tell | Stage] = field(default_factory=list)
    stage: Stage | None = None
    waiting: Prompt[Any] | None = None  # None once the procedure has ended
    reopened: str = ""  # why the stored answer to the waiting prompt no longer holds
    result: T | None = None
    revisited: Step | None = None  # the waiting prompt with its answer, if the replay was told to stop there

    @property
    def decisions(self) -> list[str]:
        """The keys that Back can return to, in order."""
        return [step.prompt.key for step in self.trail if isinstance(step, Step) and step.throw is None]


def replay(procedure: Procedure[T], record: Record, fill: Filler | None = None, *, until: str = "") -> Replay[T]:
    """With `until`, it stops at the prompt of that key even if there is an answer."""
    player: _Player[T] = _Player(record, fill, until)
    answer: Any = None
    while True:
        try:
            yielded = procedure.send(answer)
        except StopIteration as ended:
            player.progress.result = ended.value
            return player.progress
        answer = player.meet(yielded)
        if player.progress.waiting:
            return player.progress


class _Player(Generic[T]):
    def __init__(self, record: Record, fill: Filler | None, until: str) -> None:
        self.record = record
        self.fill = fill
        self.until = until
        self.progress: Replay[T] = Replay()
        self.keys: set[str] = set()
        self.throws: dict[str, list[Throw]] = {}
        self.note(record.throws)

    def note(self, throws: Iterable[Throw]) -> None:
        for throw in throws:
            self.throws.setdefault(throw.key, []).append(throw)

    def meet(self, yielded: object) -> Any:
        if isinstance(yielded, Tell | Stage):
            self.progress.trail.append(yielded)
            self.progress.stage = yielded if isinstance(yielded, Stage) else self.progress.stage
            return None
        assert isinstance(yielded, Prompt)
        if yielded.key in self.keys:
            raise ValueError(f"The key {yielded.key!r} is used twice in one procedure.")
        if len(self.keys) >= MOST_PROMPTS:
            raise Refusal(f"“{yielded.title}” comes round again without end. The GM should look at its table.")
        self.keys.add(yielded.key)
        step = self.recall(yielded) or self.filled(yielded)
        if step is None or yielded.key == self.until:
            self.progress.waiting, self.progress.revisited = yielded, step
            self.progress.reopened = "" if step else self.progress.reopened
            return None
        self.progress.reopened = ""
        self.progress.trail.append(step)
        return step.answer

    def filled(self, prompt: Prompt[Any]) -> Step | None:
        if self.fill is None:
            return None
        known = len(self.record.throws)
        self.fill(prompt, self.record)
        self.note(self.record.throws[known:])
        return self.recall(prompt)

    def recall(self, prompt: Prompt[Any]) -> Step | None:
        if isinstance(prompt, Roll):
            # The first throw stands, so that neither a second one nor a changed modifier earns new dice.
            for throw in self.throws.get(prompt.key, ()):
                if result := throw.scored_as(prompt.dice):
                    return Step(prompt, result, throw)
                self.progress.reopened = f"You rolled {throw.dice}, and this takes {prompt.dice}."
            return None
        assert isinstance(prompt, Decision)
        if prompt.key not in self.record.answers:
            return None
        if reason := prompt.changed_since(self.record.premises.get(prompt.key)):
            self.progress.reopened = reason
            return None
        try:
            return Step(prompt, prompt.accept(self.record.answers[prompt.key]))
        except Refusal as refusal:
            self.progress.reopened = refusal.message
            return None


def autopilot(dice: Dice, *, decide: bool = True) -> Filler:
    """Throws every roll and, unless told not to, makes every choice."""

    def fill(prompt: Prompt[Any], record: Record) -> None:
        if isinstance(prompt, Roll):
            record.throw(prompt, dice)
        elif decide and isinstance(prompt, Decision):
            record.answer(prompt, prompt.decide(dice))

    return fill


def run(procedure: Procedure[T], dice: Dice | None = None, answers: Mapping[str, JsonValue] | None = None) -> T:
    """The result of a procedure whose choices are all known beforehand."""
    progress = replay(procedure, Record(answers=dict(answers or {})), autopilot(dice or Scripted(), decide=False))
    if progress.waiting:
        raise Refusal(progress.reopened or f"“{progress.waiting.title}” ({progress.waiting.key}) needs an answer.")
    return progress.result  # type: ignore[return-value]  # set whenever nothing is waiting
