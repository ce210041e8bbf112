"""Money, gear and points that a move has spent, though its sheet does not show it yet.

A move that waits for an answer, and a blind one that waits to be applied, reserve what they have spent. Every other
move and trade sees only what is left.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from typing import Any

from play.moves.progress import Progress, replayed
from play.moves.setups import Setup, Snapshot
from play.results.events import Played
from play.state.runs import Run
from play.state.table import TableState
from rules.game import Game
from rules.procedures import Record
from rules.refusal import Refusal
from rules.sheets import edits
from rules.sheets.edits import Edit


def stock_of(game: Game[Any], sheet: Mapping[str, Any]) -> dict[str, int]:
    """By path, all that can be spent from a stored sheet."""
    stock = {name: sheet.get(name) for name in ("money", *game.points)}
    for item in sheet.get("gear", ()):
        stock |= {f"gear.{item['id']}.{count}": item.get(count) for count in ("quantity", "charges")}
    return {path: amount for path, amount in stock.items() if amount is not None}


class Reservations:
    def __init__(self, table: TableState) -> None:
        self._table, self._campaign = table, table.campaign
        self._replays: dict[str, Progress | None] = {}

    def reserved(self, uid: str, but_for: Run | None = None) -> Counter[str]:
        """By path."""
        total: Counter[str] = Counter()
        for progress in self._moves_with(uid, but_for):
            total += _spent(edit for each in progress.situation.effects if each.actor == uid for edit in each.edits)
        for event in self._table.hidden_results:
            waiting = event.body.waiting if isinstance(event.body, Played) else ()
            own = (each for each in waiting if each.reserves and each.character == uid)
            total += _spent(edit for each in own for edit in each.edits)
        return total

    def marks_of(self, uid: str, round_number: int) -> list[str]:
        """What the character's waiting moves have used of that round."""
        marks = []
        for progress in self._moves_with(uid, None):
            began, now = progress.setup.turn, progress.situation.turn
            if progress.setup.actor.uid == uid and began and now and now.round == round_number:
                marks += now.marks[len(began.marks) :]
        return marks

    def left_for(self, setup: Setup, run: Run | None = None) -> Setup:
        """The setup, less whatever has been spent or reserved elsewhere. Later gains are not added."""
        sheets = {uid: each.sheet for uid, each in setup.snapshots.items()}
        if run:
            sheets = {uid: each.stored_sheet for uid, each in self._table.characters(run.cast).items()}

        def lessened(snapshot: Snapshot) -> Snapshot:
            if snapshot.uid not in sheets:
                return snapshot
            game, reserved = self._campaign.game, self.reserved(snapshot.uid, run)
            if not (run or reserved):
                return snapshot
            now, sheet = stock_of(game, sheets[snapshot.uid]), snapshot.sheet
            for path, had in stock_of(game, snapshot.sheet).items():
                left = now.get(path, 0) - reserved[path]
                if (left := left if path == "money" else max(left, 0)) < had:
                    sheet = deepcopy(sheet)
                    edits.write(sheet, path, left)
            return snapshot.model_copy(update={"sheet": sheet})

        return setup.model_copy(update={"actor": lessened(setup.actor), "targets": tuple(map(lessened, setup.targets))})

    def require_kept(self, uid: str, name: str, before: Mapping[str, Any], after: Mapping[str, Any]) -> None:
        had, left = (stock_of(self._campaign.game, sheet) for sheet in (before, after))
        reserved = self.reserved(uid)
        if any(left.get(path, 0) < min(reserved[path], had[path]) for path in reserved.keys() & had.keys()):
            raise Refusal(f"{name} needs that for a roll that is still waiting. It must be finished or applied first.")

    def _moves_with(self, uid: str, but_for: Run | None) -> Iterator[Progress]:
        for run in self._table.runs:
            if run != but_for and uid in run.cast:
                if run.uid not in self._replays:
                    self._replays[run.uid] = None
                    with suppress(Refusal):  # A move that cannot go on will spend nothing.
                        setup, record = Setup.model_validate(run.setup), Record.model_validate(run.record)
                        self._replays[run.uid] = replayed(self._campaign.rulebook, setup, record)
                if progress := self._replays[run.uid]:
                    yield progress


def _spent(made: Iterable[Edit]) -> Counter[str]:
    total: Counter[str] = Counter()
    for edit in made:
        if edit.counter and isinstance(edit.before, int) and isinstance(edit.after, int):
            total[edit.path.removeprefix("sheet.")] += edit.before - edit.after
    return +total
