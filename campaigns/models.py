"""Django finds an app's models here; each is defined beside its topic."""

from campaigns.accounts.models import Site, User
from campaigns.groups.models import Campaign
from campaigns.houserules.models import SavedRulebook, TableVersion
from campaigns.jobs.models import Job
from campaigns.log.models import Change, Event
from campaigns.mail.models import Letter
from campaigns.members.models import Invitation, Member
from campaigns.recaps.models import Note, Recap
from campaigns.schedule.models import Answer, Evening, Reminder, Series
from campaigns.search.models import SearchBacklog, SearchIndex, SearchTerm
from campaigns.sessions.models import GameSession
from campaigns.stream.models import Presence
from campaigns.tokens.models import ApiToken
from campaigns.webhooks.models import Post, Webhook
from campaigns.wiki.models import (
    Handout,
    Page,
    PageLink,
    PageName,
    PageReader,
    PageRevision,
    PageTag,
    Picture,
    PictureUse,
)

__all__ = [
    "Answer",
    "ApiToken",
    "Campaign",
    "Change",
    "Evening",
    "Event",
    "GameSession",
    "Handout",
    "Invitation",
    "Job",
    "Letter",
    "Member",
    "Note",
    "Page",
    "PageLink",
    "PageName",
    "PageReader",
    "PageRevision",
    "PageTag",
    "Picture",
    "PictureUse",
    "Post",
    "Presence",
    "Recap",
    "Reminder",
    "SavedRulebook",
    "SearchBacklog",
    "SearchIndex",
    "SearchTerm",
    "Series",
    "Site",
    "TableVersion",
    "User",
    "Webhook",
]
