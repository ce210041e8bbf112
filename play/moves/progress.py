"""How far a move has come, found by replaying its record over its setup."""

from dataclasses import dataclass
from typing import Any

from play.moves.setups import Setup
from rules.moves import Outcome, Situation
from rules.procedures import Prompt, Record, Replay, replay
from rules.procedures.replay import Filler
from rules.rulebook import Rulebook


@dataclass(frozen=True)
class Progress:
    setup: Setup
    record: Record
    situation: Situation[Any]
    replay: Replay[Outcome]

    def waiting_at(self, asked: Prompt[Any] | None) -> Prompt[Any] | None:
        """The current form of the `asked` prompt, or None if the move no longer stops there."""
        prompt = self.replay.waiting
        return prompt if prompt and asked and prompt.key == asked.key else None


def replayed(book: Rulebook, setup: Setup, record: Record, fill: Filler | None = None) -> Progress:
    situation = setup.situation(book)
    return Progress(setup, record, situation, replay(book.game.move(setup.intent.move).play(situation), record, fill))
