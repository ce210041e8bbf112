"""A campaign's life: founded, adjusted, archived, reopened."""

import re
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.text import slugify

from campaigns.clock.opening import opening_clock
from campaigns.core.campaigns import Campaign
from campaigns.core.members import Member, Role
from campaigns.core.users import User
from campaigns.lifecycle import preferences
from campaigns.log.events import AccessChanged, Notice
from campaigns.log.journal import writing, writing_as_gm
from campaigns.log.topics import Topic
from campaigns.sessions.actions import close_live_session
from foundation.db.locks import lock_account
from foundation.ids import random_id
from foundation.web.revisions import Revision
from rules.game import Game
from rules.refusal import Refusal


def slug_for(name: str) -> str:
    readable = re.sub(r"[^a-z0-9]+", "-", slugify(name))[:40].strip("-")
    return f"{readable or 'campaign'}-{random_id(8)}"


@transaction.atomic
def found(user: User, name: str, game: Game[Any], setting: str = "", key: str = "") -> Campaign:
    lock_account(user.pk)
    if key and (made := Campaign.objects.filter(member__user=user, event__key=key).first()):
        return made
    campaign = Campaign.objects.create(
        slug=slug_for(name),
        name=name,
        game_slug=game.slug,
        setting=game.rulebook(setting).setting,
        **opening_clock(game),
    )
    gm = Member.objects.create(campaign=campaign, user=user, name=user.name, role=Role.GM)
    with writing(gm, key) as journal:
        journal.record(Notice(text=f"{gm.name} begins the campaign.", icon="flag"))
    return journal.campaign


def adjust(gm: Member, revision: Revision, key: str = "") -> None:
    with writing_as_gm(gm, key) as journal:
        preferences.adopt(journal.campaign, revision.onto(preferences.preferences_of(journal.campaign)))
        if obstacles := journal.campaign.game.obstacles(journal.campaign.rulebook):
            raise Refusal(f"No character could be made with these options. {' '.join(obstacles)}")
        journal.campaign.save(update_fields=[*preferences.OWN, "options"])
        journal.refresh(Topic.CAMPAIGN, Topic.CHARACTERS)


def archive(gm: Member, key: str = "") -> None:
    with writing_as_gm(gm, key, even_archived=True) as journal:
        if journal.campaign.archived_at:
            return
        if journal.campaign.live_session_id:
            close_live_session(journal)
        journal.campaign.archived_at = timezone.now()
        journal.campaign.save(update_fields=["archived_at"])
        journal.record(Notice(text=f"{gm.name} archives the campaign.", icon="archive"))
        journal.record(AccessChanged())


def reopen(gm: Member, key: str = "") -> None:
    with writing_as_gm(gm, key, even_archived=True) as journal:
        if not journal.campaign.archived_at:
            return
        journal.campaign.archived_at = None
        journal.campaign.save(update_fields=["archived_at"])
        journal.record(Notice(text=f"{gm.name} reopens the campaign.", icon="flag"))
        journal.record(AccessChanged())
