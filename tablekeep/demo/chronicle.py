"""What a sample campaign has written down: wiki pages, and the recap of its first session. They are in `lore/`."""

import tomllib
from pathlib import Path

from campaigns.members.models import Member
from campaigns.recaps import actions as recaps
from campaigns.sessions.queries import sessions_of
from campaigns.wiki import actions as wiki
from campaigns.wiki.content import Content
from campaigns.wiki.models import Kind, Readership
from rules.secrets.marks import MARK
from tablekeep.demo.scripts import Written


class Article(Written):
    title: str
    kind: Kind
    tags: tuple[str, ...] = ()
    text: str
    secret: str = ""

    @property
    def content(self) -> Content:
        passage = f"\n{MARK}\n{self.secret}\n{MARK}" if self.secret else ""
        return Content(self.title, (self.text + passage).strip(), self.kind, self.tags)


class Lore(Written):
    recap: str
    pages: list[Article]


def write_up(gm: Member) -> None:
    path = Path(__file__).with_name("lore") / f"{gm.campaign.slug.removeprefix('demo-')}.toml"
    lore = Lore.model_validate(tomllib.loads(path.read_text(encoding="utf-8")))
    for article in lore.pages:
        wiki.create(gm, article.content, wiki.Sharing(Readership.EVERYONE))
    recaps.save(gm, sessions_of(gm.campaign).earliest("started_at").uid, lore.recap.strip(), publish=True)
