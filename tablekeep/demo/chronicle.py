"""What a sample campaign has written down: wiki pages, and the recap of its first session. They are in `lore/`."""

import tomllib
from pathlib import Path
from typing import Literal

from campaigns.core.members import Member
from campaigns.sessions.queries import sessions_of
from lore.occasions import actions as occasions
from lore.people.actions import editing as facts
from lore.recaps import actions as recaps
from lore.wiki.actions import editing as wiki
from lore.wiki.content import Content
from lore.wiki.models import PageKind, Readership
from lore.wiki.statuses import PageStatus
from play.people.actions.sheets import give_sheet
from rules.dice import SeededDice
from rules.secrets.marks import MARK
from rules.simulation.generation import generate
from tablekeep.demo.relations import PlaceMap, Relation, relate_pages
from tablekeep.demo.scripts import Written


class Article(Written):
    title: str
    kind: PageKind
    tags: tuple[str, ...] = ()
    audience: Readership = Readership.EVERYONE
    text: str
    secret: str = ""
    statuses: dict[Literal["status", "secret_status"], PageStatus] = {}
    sheet_seed: int | None = None  # with one, it has an NPC's sheet

    @property
    def content(self) -> Content:
        passage = f"\n{MARK}\n{self.secret}\n{MARK}" if self.secret else ""
        return Content(self.title, (self.text + passage).strip(), self.kind, self.tags)


class Dated(Written):
    """An event, as its form takes it."""

    title: str
    date: str
    time: str = ""
    repeat: str = ""
    audience: str = ""
    page: str = ""
    note: str = ""


class Lore(Written):
    recap: str
    pages: list[Article]
    relations: list[Relation] = []
    maps: list[PlaceMap] = []
    events: tuple[Dated, ...] = ()


def write_up(gm: Member) -> None:
    path = Path(__file__).with_name("lore") / f"{gm.campaign.slug.removeprefix('demo-')}.toml"
    lore = Lore.model_validate(tomllib.loads(path.read_text(encoding="utf-8")))
    for article in lore.pages:
        page = wiki.create(gm, article.content, wiki.Sharing(article.audience))
        if article.statuses:
            facts.change(gm, page.uid, {str(name): status.value for name, status in article.statuses.items()})
        if article.sheet_seed is not None:
            give_sheet(gm, page.uid, generate(gm.campaign.rulebook, SeededDice(article.sheet_seed)))
    for event in lore.events:
        occasions.add(gm, event.model_dump())
    relate_pages(gm, dict(gm.campaign.page_set.values_list("title", "uid")), lore.relations, lore.maps)
    recaps.save(gm, sessions_of(gm.campaign).earliest("started_at").uid, lore.recap.strip(), publish=True)
