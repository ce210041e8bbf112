"""What a member can do with the tokens that they have chosen."""

from django.utils.functional import cached_property

from campaigns.core.members import Member
from characters.core.models import CharacterKind
from play.loot.holders import Holders
from play.scenes.markers import holder_of, linked
from play.scenes.pieces import health_for
from play.state.gm_moves import GmMoves
from play.state.health import Health
from play.state.sight import Figure, Sight
from play.tokens.queries import could_fight
from rules.moves import Move
from rules.sheets import Sheet


class Menu:
    """Templates are given this, never the figures."""

    def __init__(self, member: Member, sight: Sight, figures: list[Figure]) -> None:
        self._member, self._sight, self._figures = member, sight, figures
        self._only = None if figures[1:] else figures[0]
        self._character = self._only and self._only.character
        self.scene, self.uids = sight.scene.uid, [each.uid for each in figures]
        self.title = self._only.name if self._only else f"{len(figures)} tokens"
        self.in_a_fight = sight.table.fight is not None

    @property
    def names(self) -> str:
        return "" if self._only else ", ".join(each.name for each in self._figures)

    @property
    def health(self) -> Health:
        return health_for(self._character, for_gms=self._member.is_gm)

    @property
    def character(self) -> str:
        return self.uids[0] if self._character else ""

    @property
    def sheet(self) -> str:
        known = self._character and (self._member.is_gm or self._character.kind == CharacterKind.PLAYER)
        return self.uids[0] if known else ""

    @property
    def has_stat_block(self) -> bool:
        return bool(self._member.is_gm and self._character and self._character.kind == CharacterKind.NPC)

    @property
    def links(self) -> list[tuple[str, str, int]]:
        """In a thing's name: the words, the holder and the number of each."""
        name = self._only.token.name if self._only and self._only.token else ""
        return [(words, holder_of(self.scene, self.uids[0]), nth) for words, nth in linked(name) if nth is not None]

    @property
    def can_be_attacked(self) -> bool:
        fight = self._sight.table.fight
        return bool(self._member.plays and self._character and fight and self.uids[0] in fight.places)

    @property
    def can_be_looted(self) -> bool:
        if not (self._member.plays and self.health.down):
            return False
        return bool((holder := Holders(self._member).everyone.get(self.uids[0])) and holder.fallen)

    @cached_property
    def in_play(self) -> list[str]:
        """Those on whom a GM can make a move."""
        playing = {each.uid for each in self._sight.table.in_play(self._member)} if self._member.is_gm else set()
        return [uid for uid in self.uids if uid in playing]

    @property
    def gm_moves(self) -> list[Move[Sheet]]:
        return GmMoves(self._sight.table.book).on_combatants if self.in_play else []

    @property
    def can_fight(self) -> bool:
        return bool(could_fight(self._sight, self._figures))

    @cached_property
    def hidden(self) -> set[bool]:
        """Whether any can be revealed, and whether any can be hidden."""
        return {self._sight.is_hidden(each) for each in self._figures if not each.in_party}

    @property
    def placed(self) -> bool:
        return any(each.at for each in self._figures)
