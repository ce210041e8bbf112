"""All that the table shows one member. Each part is fetched when a template first asks for it."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from campaigns.core.members import Member
from campaigns.log import entries
from campaigns.stream.presence import is_online
from characters.core.models import Character
from characters.core.visibility import CharacterView, view_for
from play.fights.tracker import Tracker
from play.random_tables.models import RandomTable
from play.scenes.board import Board
from play.state.roll_preferences import preferences_of
from play.state.sight import Sight
from play.state.table import TableState
from rules.moves import Move, Use
from rules.sheets import Sheet


@dataclass(frozen=True)
class SeatView:
    uid: str
    name: str
    role: str
    is_gm: bool
    online: bool


@dataclass(frozen=True)
class TablePage:
    member: Member

    @cached_property
    def log(self) -> entries.LogPage:
        return entries.latest(self.member)

    @cached_property
    def state(self) -> TableState:
        return TableState(self.member.campaign)

    @cached_property
    def tracker(self) -> Tracker | None:
        if not (fight := self.state.fight):
            return None
        if self.member.is_gm:
            self._in_play  # noqa: B018  # For a GM they include every combatant, which saves the fight its own query.
        return Tracker(self.member, fight)

    @property
    def turn(self) -> str:
        return f"{self.tracker.uid}-{self.tracker.token}" if self.tracker else ""

    @cached_property
    def board(self) -> Board | None:
        return Board(self.member, sight) if (sight := Sight.showing(self.state)) else None

    @cached_property
    def _in_play(self) -> list[Character]:
        return self.state.in_play(self.member)

    @cached_property
    def characters(self) -> list[CharacterView]:
        return [view_for(character, self.member) for character in self._in_play]

    @cached_property
    def party(self) -> list[CharacterView]:
        return [each for each in self.characters if not each.npc]

    @property
    def bystanders(self) -> list[CharacterView]:
        """The party, less those in the fight."""
        return [each for each in self.party if not (self.tracker and each.uid in self.tracker.rows)]

    @cached_property
    def playable(self) -> list[CharacterView]:
        return [each for each in self.characters if each.full]

    @cached_property
    def chosen(self) -> CharacterView | None:
        """The character in the member's own panel. A GM's is empty until they choose, or an NPC's turn comes."""
        preferences = preferences_of(self.member)
        wanted = preferences.character
        if self.tracker and (due := self.tracker.to_play) and preferences.chosen_during != self.turn:
            able = [row for row in due if row.can_act] or due
            wanted = next((row for row in able if not row.has_acted), able[-1]).uid
        usual = None if self.member.is_gm else next(iter(self.playable), None)
        return next((each for each in self.playable if each.uid == wanted), usual)

    @property
    def fighting(self) -> bool:
        """Whether the character in the panel is in the fight."""
        return bool(self.tracker and self.chosen and self.chosen.uid in self.tracker.rows)

    @cached_property
    def seats(self) -> list[SeatView]:
        seated: QuerySet[Member] = Member.objects.current().filter(campaign=self.member.campaign)
        return [
            SeatView(each.uid, each.name, each.get_role_display(), each.is_gm, each.online or each == self.member)
            for each in seated.annotate(online=is_online())
        ]

    @property
    def has_random_tables(self) -> bool:
        return RandomTable.objects.visible_to(self.member).exists()

    @property
    def checks(self) -> list[Move[Sheet]]:
        book = self.member.campaign.rulebook
        return [move for move in book.game.moves_in_use(book, Use.CHECK) if move.subjects(book)]

    @property
    def gm_moves(self) -> list[Move[Sheet]]:
        return self.member.campaign.game.moves_in_use(self.member.campaign.rulebook, Use.GM)
