"""Builds a campaign with years of play behind it, for any benchmark that needs one. Django must be set up first.

The rows are inserted in bulk, as an import would. One size always gives the same words.
"""

import json
import random
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from itertools import accumulate, islice, product
from typing import Any

from django.db import connection, transaction
from django.utils import timezone

from campaigns.core.members import Role
from campaigns.log.events import Quiet
from campaigns.log.models import Audience
from campaigns.models import Campaign, Event, GameSession, Member
from foundation.db import bulk
from foundation.ids import random_id
from lore.models import Recap
from lore.wiki import history, passages
from lore.wiki.models import Page, PageKind, PageLink, PageName, PageRevision, PageTag, Readership
from lore.wiki.references import key_for
from play.chat.events import Said
from rules.moves import Use
from tests.support.cast import make_campaign, make_character, make_member
from tests.support.table import Seated

COMMON_WORD = "the"
RARE_WORD = "zoë"  # in three pages and three lines, at any size
SECRET_WORD = "traitor"  # in every secret passage and nowhere else
EVENTS_IN_A_SESSION = 1000
SYLLABLES = [consonant + vowel for consonant in "bdgklmnrsv" for vowel in "aeiou"]
WORDS = [COMMON_WORD, "and", *map("".join, islice(product(SYLLABLES, repeat=3), 0, None, 7))]
FREQUENCIES = list(accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))  # Zipf's law


@dataclass(frozen=True)
class Saga:
    campaign: Campaign
    gm: Member
    players: list[Member]
    hub: Page  # everyone reads it, and a fifth of all pages link to it


def build(pages: int, events: int) -> Saga:
    """It has no search index yet: `campaigns.search.indexing.rebuild` makes one."""
    campaign = make_campaign(name="The Long Campaign")
    gm = make_member(campaign, "Greta", Role.GM)
    players = [make_member(campaign, name) for name in ("Pavel", "Odile", "Ines", "Tomas")]
    writer = _Writer(campaign, gm, players)
    with transaction.atomic():
        hub = writer.write_pages(pages)
        writer.write_log(events)
    return Saga(campaign, gm, players, hub)


class _Writer:
    def __init__(self, campaign: Campaign, gm: Member, players: list[Member]) -> None:
        self.campaign, self.gm, self.players = campaign, gm, players
        self.chance = random.Random(1)

    def words(self, count: int) -> str:
        return " ".join(self.chance.choices(WORDS, cum_weights=FREQUENCIES, k=count))

    def write_pages(self, count: int) -> Page:
        titles = [f"{self.words(2).title()} {number}" for number in range(count)]
        links = [
            {titles[0] if number % 5 == 1 else titles[-1 - number], *self.chance.sample(titles, 2)}
            for number in range(count)
        ]
        rare = {count // 5, 2 * count // 5, 4 * count // 5}
        pages = Page.objects.bulk_create(
            (self._page(number, title, links[number], number in rare) for number, title in enumerate(titles)), 500
        )
        rows = [row for page, linked in zip(pages, links, strict=True) for row in self._rows_of(page, linked)]
        for model in (PageName, PageTag, PageLink, PageRevision):
            model.objects.bulk_create([row for row in rows if isinstance(row, model)], 500)
        return pages[0]

    def _page(self, number: int, title: str, links: set[str], rare: bool) -> Page:
        secret = f"%%{SECRET_WORD} {self.words(10)}%%" if number % 3 == 0 else ""
        linked = ", ".join(f"[[{name}]]" for name in sorted(links))
        parted = passages.part(f"{self.words(40)} {RARE_WORD * rare}\n\n{linked} {secret}\n\n{self.words(40)}")
        kind = self.chance.choice([PageKind.PERSON, PageKind.PLACE, PageKind.FACTION, PageKind.ITEM])
        return Page(
            campaign=self.campaign,
            author=self.gm,
            title=title,
            sort_key=key_for(title),
            kind=kind if number else PageKind.PERSON,  # The hub's must not depend on the size.
            audience=Readership.GM if number % 5 == 3 else Readership.EVERYONE,
            text=parted.text,
            passages=parted.stored_passages,
            tags=[self.chance.choice(WORDS[2:30])],
        )

    def _rows_of(self, page: Page, links: set[str]) -> Iterator[object]:
        campaign = self.campaign
        yield PageName(campaign=campaign, page=page, key=page.sort_key, standing=PageName.Standing.TITLE)
        yield PageName(campaign=campaign, page=page, key=f"~{page.uid}", standing=PageName.Standing.UID)
        yield PageTag(campaign=campaign, page=page, key=page.tags[0], name=page.tags[0])
        yield from (PageLink(campaign=campaign, source=page, key=key_for(name), secret=False) for name in links)
        digest, gm_digest = history.digests(page)
        said = {field: getattr(page, field) for field in (*history.RECORDED, "passages", "audience", "author")}
        yield PageRevision(campaign=campaign, page=page, digest=digest, gm_digest=gm_digest, **said)

    def write_log(self, count: int) -> None:
        """Talk, rolls and changes that say nothing. The last twentieth is preparation, which no player sees."""
        rolls, played = self._real_rolls(), count - count // 20
        rare = {played // 4, played // 2, 3 * played // 4}
        self.campaign.refresh_from_db()
        for start in range(self.campaign.head + 1, count + 1, EVENTS_IN_A_SESSION):
            session = self._session(start // EVENTS_IN_A_SESSION + 1, count // EVENTS_IN_A_SESSION)
            events = {
                sequence: self._play(rolls, sequence in rare) if sequence <= played else self._quiet(Audience.SECRET)
                for sequence in range(start, min(start + EVENTS_IN_A_SESSION, count + 1))
            }
            _insert(Event(campaign=self.campaign, session=session, created_at=session.started_at), events)
        self.campaign.head = count
        self.campaign.save(update_fields=["head"])

    def _real_rolls(self) -> list[dict[str, Any]]:
        """Made at the table, to be copied."""
        book = self.campaign.rulebook
        check = next(move for move in self.campaign.game.moves if move.use is Use.CHECK)
        for seed, player in enumerate(self.players):
            character, seated = make_character(player, f"Trooper {player.name}", seed=seed), Seated(player)
            seated.post("check", character.uid, check=f"{check.slug}:{check.offers(book, character.sheet)[0].subject}")
            seated.say("/r 2d6+1")
        return [dict(each) for each in self.campaign.event_set.values("kind", "payload", "listed", "author_id")]

    def _play(self, rolls: list[dict[str, Any]], rare: bool) -> dict[str, Any]:
        audience = Audience.GM if self.chance.random() < 0.1 and not rare else Audience.TABLE
        sort = self.chance.random()
        if rare or sort < 0.4:
            speaker = self.chance.choice([self.gm, *self.players])
            said = Said(speaker=speaker.name, pieces=(f"{self.words(7)} {RARE_WORD * rare}".strip(),))
            payload = said.model_dump(mode="json")
            return {
                "kind": said.kind,
                "payload": payload,
                "listed": True,
                "audience": audience,
                "author_id": speaker.pk,
            }
        return self.chance.choice(rolls) | {"audience": audience} if sort < 0.7 else self._quiet(Audience.TABLE)

    def _quiet(self, audience: Audience) -> dict[str, Any]:
        return {"kind": Quiet.kind, "payload": {}, "listed": False, "audience": audience, "author_id": self.gm.pk}

    def _session(self, number: int, last: int) -> GameSession:
        start = timezone.now() - timedelta(weeks=last + 1 - number, days=1)
        end = start + timedelta(hours=4)
        session = GameSession.objects.create(
            campaign=self.campaign, number=number, title=self.words(3).title(), started_at=start, ended_at=end
        )
        Recap.objects.create(campaign=self.campaign, session=session, text=self.words(150), published_at=end)
        return session


def _insert(usual: Event, events: dict[int, dict[str, Any]]) -> None:
    """For each sequence, an event that is the usual one but for the fields given."""
    fields = [field for field in Event._meta.concrete_fields if not field.primary_key]
    ready = {field.column: field.get_db_prep_save(getattr(usual, field.attname), connection) for field in fields}
    rows = []
    for sequence, own in events.items():
        row = ready | own | {"uid": random_id(), "sequence": sequence, "step": sequence}
        rows.append([*(row | {"payload": json.dumps(own["payload"]), "audience": str(own["audience"])}).values()])
    bulk.insert(Event, list(ready), rows)
