"""What every trade does: change the purses together, and log it once."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from campaigns.access.guards import require_player
from campaigns.core.members import Member
from campaigns.log.journal import Journal, writing
from campaigns.log.journaled import Journaled
from campaigns.log.models import Audience
from campaigns.log.topics import Topic
from play.loot.events import Traded
from play.loot.holders import Holders
from play.moves.reservations import Reservations
from play.state.table import table_in
from rules.sheets.edits import diff
from rules.wares.trade import OUTSIDE, Purse, Transfer, carry_out


@dataclass(frozen=True)
class Deal:
    journal: Journal
    holders: Holders

    def complete(self, news: Traded, transfers: Sequence[Transfer]) -> str:
        """Carries out and logs the transfers. Returns the entry's text."""
        parties = [self.holders.find(uid) for uid in ends_of(transfers)]
        public = all(each.known for each in parties)
        audience = Audience.TABLE if public else Audience.SECRET
        with opened(self.journal, [each.row for each in parties]) as purses:
            made = carry_out(purses, transfers, self.holders.currency)
            self.journal.record(news.model_copy(update={"transfers": tuple(made)}), audience)
        self.journal.refresh(Topic.LOOT, public=public)
        return news.text


@contextmanager
def dealing(member: Member, key: str) -> Iterator[Deal]:
    require_player(member)
    with writing(member, key) as journal:
        yield Deal(journal, Holders(member, journal.rows))


def ends_of(transfers: Iterable[Transfer]) -> list[str]:
    return list(dict.fromkeys(end for each in transfers for end in (each.source, each.target) if end != OUTSIDE))


@contextmanager
def opened(journal: Journal, rows: Sequence[Journaled[Any]], *, echo: bool = False) -> Iterator[Mapping[str, Purse]]:
    """The purses of characters and the stash, by uid. What the block does to them is recorded."""
    rows = [journal.rows.share(row) for row in rows]
    documents = [row.document() for row in rows]
    yield {row.uid: Purse(each.name, each.sheet) for row, each in zip(rows, documents, strict=True)}
    reservations = Reservations(table_in(journal))
    for row, document in zip(rows, documents, strict=True):
        before = row.document()
        reservations.require_kept(row.uid, document.name, before.sheet.stored(), document.sheet.stored())
        journal.apply(row, diff(before, document), echo=echo)
