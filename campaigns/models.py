"""Django finds an app's models here; each is defined beside its topic."""

from campaigns.core.campaigns import Campaign
from campaigns.core.members import Member
from campaigns.core.sessions import GameSession
from campaigns.core.users import Site, User
from campaigns.houserules.models import SavedRulebook, TableVersion
from campaigns.log.models import Change, Event
from campaigns.members.models import Invitation
from campaigns.schedule.models import Answer, Evening, Poll, Proposal, Reminder, Series, Vote
from campaigns.stream.models import Presence
from campaigns.tokens.models import ApiToken

__all__ = [
    "Answer",
    "ApiToken",
    "Campaign",
    "Change",
    "Evening",
    "Event",
    "GameSession",
    "Invitation",
    "Member",
    "Poll",
    "Presence",
    "Proposal",
    "Reminder",
    "SavedRulebook",
    "Series",
    "Site",
    "TableVersion",
    "User",
    "Vote",
]
