from dataclasses import dataclass

from campaigns.core.campaigns import Campaign
from campaigns.core.members import Member, Role
from campaigns.stream.presence import is_online


@dataclass(frozen=True)
class Roster:
    """Each member has `online`. GMs come first, then players, then spectators."""

    seated: list[Member]
    gone: list[Member]


def roster_of(campaign: Campaign) -> Roster:
    seats = Member.objects.filter(campaign=campaign).select_related("user").annotate(online=is_online())
    everyone: list[Member] = sorted(seats, key=lambda seat: Role.values.index(seat.role))
    return Roster([seat for seat in everyone if not seat.left_at], [seat for seat in everyone if seat.left_at])
