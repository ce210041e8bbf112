from dataclasses import dataclass
from typing import Self

from campaigns.core.campaigns import Campaign
from rules.moves.conditions import afflictions
from rules.sheets import Sheet, Summary, Track


@dataclass(frozen=True)
class Health:
    """How a combatant is faring, with or without its figures."""

    state: str
    statuses: tuple[str, ...]
    tracks: tuple[Track, ...]
    down: bool

    @classmethod
    def of(cls, campaign: Campaign, sheet: Sheet, summary: Summary, *, figures: bool) -> Self:
        conditions = afflictions(campaign.rulebook, sheet, campaign.clock)
        statuses = dict.fromkeys([*summary.statuses, *(str(each) if figures else each.name for each in conditions)])
        return cls(summary.state, tuple(statuses), summary.tracks if figures else (), summary.out_of_action)
