"""A long campaign with some of everything. It is seeded, and made apart from the samples that the pages were tuned on.

At a size of 1 it has 20 sessions, 20,000 events and 200 pages. Everything but the party grows with the size.
"""

from dataclasses import dataclass, replace
from datetime import timedelta
from random import Random

from django.db import connection, transaction
from django.db.models import F

from benchmarks import sagas
from campaigns.core.members import Role
from campaigns.log.journal import writing
from campaigns.members.actions import inviting
from campaigns.models import Campaign, Member
from campaigns.schedule.actions import personal, planning
from campaigns.schedule.models import Reply
from campaigns.sessions import actions as sessions
from characters.core.models import Character, CharacterKind
from lore.recaps import actions as recaps
from lore.search.indexing import rebuild
from lore.wiki.actions import editing as wiki
from lore.wiki.actions import handouts
from lore.wiki.content import Content
from lore.wiki.models import Page
from play.chat import actions as chat
from play.fights.actions import staging as fights
from play.loot.actions import trading
from play.preparation import actions as preparing
from play.scenes.actions import staging as scenes
from rules.sheets import Item
from tests.campaigns.schedule.planning import in_days
from tests.lore.wiki.pages import make_page
from tests.play.fights.fighting import Staged
from tests.play.random_tables.shelf import make_table
from tests.play.scenes.mapping import Mapped, picture
from tests.support.cast import fresh, make_character, make_member

chance = Random()


@dataclass(frozen=True)
class Cast:
    """What the routes of `tests/access/` are given."""

    campaign: Campaign
    gm: Member
    owner: Member
    other_player: Member
    spectator: Member
    character: Character

    @classmethod
    def read(cls) -> "Cast":
        campaign = Campaign.objects.earliest("pk")
        gm, owner, other, *_, spectator = campaign.member_set.order_by("pk")
        return cls(campaign, gm, owner, other, spectator, Character.objects.filter(owner=owner).earliest("pk"))


def furnish(size: int) -> None:
    """It ends between sessions."""
    chance.seed(2)
    campaign = sagas.build(pages=200 * size, events=20_000 * size).campaign
    make_member(campaign, "Sunil", Role.SPECTATOR)
    campaign.event_set.alias(place=F("sequence") % 20).filter(place=0).update(session=None)  # A twentieth is downtime.
    with transaction.atomic():
        sessions.start(Cast.read().gm)
        for add in (_characters, _loot, _lore, _tables, _fights, _plans):
            add(Cast.read(), size)
        sessions.end(Cast.read().gm)
    rebuild(fresh(campaign))
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")  # as its autovacuum would have, long before


def begin_play(size: int) -> None:
    """Resumes the last session, with a fight on a map."""
    cast = Cast.read()
    sessions.resume(cast.gm, cast.campaign.gamesession_set.latest("started_at").uid)
    staged, hall = Staged(cast.gm), Mapped(cast.gm, picture())
    foes = [foe for _ in range(size) for foe in staged.add(count=6)]
    staged.start()
    for place, character in enumerate([cast.character, *foes]):
        hall.put(character, place % 20, place // 20)


def words(count: int) -> str:
    return " ".join(chance.choices(sagas.WORDS, cum_weights=sagas.FREQUENCIES, k=count))


def _characters(cast: Cast, size: int) -> None:
    for number in range(20 * size):
        kind = CharacterKind.NPC if number % 5 else CharacterKind.READY_MADE
        make_character(None, words(2).title(), seed=number, campaign=cast.campaign, kind=kind)
    for number in range(2 * size):
        make_character(cast.other_player, words(2).title(), seed=number, status="dead")
    for _ in range(50 * size):
        with writing(cast.owner) as journal, journal.editing(fresh(cast.character)) as document:
            document.notes = words(60)


def _loot(cast: Cast, size: int) -> None:
    for purse in ("stash", cast.character.uid):
        for number in range(10 * size):
            trading.award(cast.gm, purse, trading.Award(item=Item(id=f"find-{number}", name=words(2))))
        for _ in range(20 * size):
            trading.award(cast.gm, purse, trading.Award(money=chance.randint(1, 99), reason=words(3)))


def _lore(cast: Cast, size: int) -> None:
    gm, titles = cast.gm, list(Page.objects.values_list("title", flat=True))
    for number in range(10 * size):
        handouts.show_page(gm, make_page(gm, f"{words(2)} letter {number}", words(80)).uid)
        make_page(gm, f"{words(2)} quest {number}", words(80), kind="quest")
        recaps.jot(chance.choice([gm, cast.owner, cast.other_player]), words(12))
    for number in range(3 * size):
        wiki.delete(gm, make_page(gm, f"{words(2)} draft {number}", words(80)).uid)
    sections = [
        f"## {words(2)}\n\n{words(60)} [[{chance.choice(titles)}]] [[2d6]] %%{words(9)}%%\n\n- {words(5)}\n- {words(5)}"
        for _ in range(5 * size)
    ]
    page = make_page(gm, "Gazetteer", "\n\n".join(sections), tags=("places",))
    for _ in range(10 * size):
        content = Content.of(page, gm)
        page = wiki.edit(gm, page.uid, replace(content, text=f"{content.text}\n\n{words(8)}"))


def _tables(cast: Cast, size: int) -> None:
    for number in range(10 * size):
        rows = [words(6) for _ in range(20 * size if number == 0 else 20)]
        make_table(cast.gm, f"{words(1)} {number}", *rows, shared=number % 2 == 0)
    for number in range(2 * size):
        chat.save_roll(cast.owner, f"Roll {number}", "2d6")


def _fights(cast: Cast, size: int) -> None:
    for number in range(10 * size):
        scenes.create(cast.gm, words(2), None)
        staged = Staged(cast.gm)
        staged.add(count=4)
        if number % 5:
            fights.end(cast.gm, staged.start().uid)
        else:
            preparing.link(cast.gm, "next", f"fight:{staged.uid}")
    preparing.write_notes(cast.gm, "next", words(200 * size))


def _plans(cast: Cast, size: int) -> None:
    personal.set_feed(cast.owner.user, on=True)
    for number in range(5 * size):
        evening = planning.schedule(cast.gm, in_days(2 + 7 * number, title=words(2)))
        for member in (cast.owner, cast.other_player):
            planning.answer(member, evening.uid, chance.choice(list(Reply)))
    for _ in range(2 * size):
        inviting.invite(cast.gm, Role.PLAYER, timedelta(days=7))
