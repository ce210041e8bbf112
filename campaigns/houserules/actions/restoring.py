"""Actions that restore several tables at once. Each saves the whole rulebook first, so that it can be undone."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from campaigns.core.campaigns import Campaign
from campaigns.core.members import Member
from campaigns.core.stored_tables import stored_form, tables_of
from campaigns.houserules.actions.saving import AT_DEFAULT, adopt, announce
from campaigns.houserules.joint_restores import JointRestore
from campaigns.houserules.models import SavedRulebook
from campaigns.log.journal import Journal, writing_as_gm
from campaigns.log.topics import Topic
from rules.grids.versions import following
from rules.inputs import Value
from rules.refusal import Refusal
from rules.rulebook import Rulebook
from rules.tables import Origin
from rules.text.words import quoted

RULEBOOKS_KEPT = 20


def listed_rulebooks(campaign: Campaign) -> QuerySet[SavedRulebook]:
    return campaign.savedrulebook_set.select_related("author").defer("tables")


def rulebook_of(saved: SavedRulebook) -> Rulebook:
    campaign = saved.campaign
    tables = tables_of(campaign.game_slug, saved.setting, saved.tables)
    return campaign.game.rulebook(saved.setting, saved.options, tables)


def save_rulebook(journal: Journal, gm: Member, before: str) -> None:
    campaign, book = journal.campaign, journal.campaign.rulebook
    SavedRulebook.objects.create(
        campaign=campaign,
        before=before,
        world_name=campaign.setting_label,
        setting=book.setting,
        look=campaign.look,
        options=campaign.options,
        tables={slug: stored_form(table) for slug, table in book.replaced.items()},
        author=gm,
    )
    kept = campaign.savedrulebook_set.all()
    kept.filter(pk__in=list(kept.values_list("pk", flat=True)[RULEBOOKS_KEPT:])).delete()


def adopt_world(
    journal: Journal, gm: Member, book: Rulebook, summary: str, options: Mapping[str, Value], look: str
) -> bool:
    """As `adopt`, with the options and the look too."""
    campaign, before = journal.campaign, journal.campaign.rulebook
    restyled = (before.setting, campaign.options, campaign.look) != (book.setting, options, look)
    campaign.options, campaign.look = options, look
    campaign.save(update_fields=["options", "look"])
    public = adopt(journal, gm, book, summary) or restyled
    journal.refresh(Topic.CAMPAIGN, Topic.RULE_TABLES, Topic.CHARACTERS, public=public)
    return public


def restore_rulebook(gm: Member, uid: str, key: str = "") -> None:
    """Needs no trial run, since the campaign has already used this rulebook."""
    with writing_as_gm(gm, key) as journal:
        campaign, now = journal.campaign, journal.campaign.rulebook
        saved = get_object_or_404(campaign.savedrulebook_set, uid=uid)
        book = following(now, rulebook_of(saved), now.game.tables)
        # Only the world designer changes the options or the look along with the tables.
        options, look = (saved.options, saved.look) if now.game.template else (campaign.options, campaign.look)
        save_rulebook(journal, gm, "going back")
        public = adopt_world(journal, gm, book, "back to an earlier rulebook", options, look)
        announce(journal, f"{gm.name} put the house rules back as they were earlier.", public=public)


def restore_defaults(gm: Member, key: str = "") -> None:
    with writing_as_gm(gm, key) as journal:
        now = journal.campaign.rulebook
        if files := [file for file in now.game.tables if now[file].origin is Origin.CAMPAIGN]:
            save_rulebook(journal, gm, "putting every table back to its default")
            public = adopt(journal, gm, following(now, replace(now, replaced={}), files), AT_DEFAULT)
            announce(journal, f"{gm.name} put every table back to its default.", public=public)


def restore_together(gm: Member, together: JointRestore, key: str = "") -> None:
    with unless_overtaken(gm, together.stamp, key) as journal:
        save_rulebook(journal, gm, f"going back to a version of {quoted(together.title)}")
        public = adopt(journal, gm, together.book, "back to an earlier version")
        announce(journal, f"{gm.name} put some tables back as they were earlier.", public=public)


@contextmanager
def unless_overtaken(gm: Member, stamp: str, key: str) -> Iterator[Journal]:
    """Takes the lock, and refuses if any table has changed since the trial run, which was made without it."""
    with writing_as_gm(gm, key) as journal:
        if journal.campaign.tables_stamp != stamp:
            raise Refusal("Another GM changed the tables at that very moment. Nothing was changed: try again.")
        yield journal
