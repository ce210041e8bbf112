"""What a preparation can keep at hand. Each kind is read in one query, by uid or by words in its name."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from django.db.models import Exists, OuterRef, Q
from django.db.models.fields.json import KT

from campaigns.core.members import Member
from campaigns.log.topics import Topic
from lore.wiki.models import Handout, Page
from lore.wiki.references import key_for
from play.random_tables.models import RandomTable
from play.state.fight_plans import Stage
from rules.text.words import unaccented

MOST_LINKS = 60
MOST_OFFERED = 6


@dataclass(frozen=True)
class Thing:
    kind: str
    uid: str
    name: str
    state: str = ""
    deed: str = ""  # what one tap does, if anything is left to do
    used: bool = False

    @property
    def link(self) -> str:
        return f"{self.kind}:{self.uid}"

    @property
    def sort(self) -> "ThingType":
        return KINDS[self.kind]


@dataclass(frozen=True)
class ThingType:
    plural: str
    icon: str
    topics: tuple[Topic, ...]  # those that announce a change to one
    page: str  # the names of routes that take a uid
    deed: str
    home: str  # the name of the route where one is made
    invitation: str
    read: Callable[[Member, Q, str], Iterable[Thing]]


def _fights(gm: Member, which: Q, words: str) -> Iterator[Thing]:
    deeds = {Stage.PREPARED: "Start", Stage.PAUSED: "Resume"}
    # Without KT, SQLite would hand back a name such as "101" as a number.
    for uid, name, stage in gm.campaign.encounter_set.filter(which).values_list("uid", KT("plan__name"), "stage"):
        if unaccented(words) in unaccented(name):
            state = "" if stage == Stage.PREPARED else stage.capitalize()
            yield Thing("fight", uid, name, state, deeds.get(Stage(stage), ""), used=stage == Stage.ENDED)


def _scenes(gm: Member, which: Q, words: str) -> Iterator[Thing]:
    scenes = gm.campaign.scene_set.filter(which)
    for uid, name, showing in scenes.values_list("uid", KT("stored_layout__name"), "showing"):
        if unaccented(words) in unaccented(name):
            yield Thing("scene", uid, name, "On the table" if showing else "", "" if showing else "Show")


def _tables(gm: Member, which: Q, words: str) -> Iterator[Thing]:
    tables = RandomTable.objects.visible_to(gm).filter(which, folded__contains=unaccented(words))
    return (Thing("table", uid, name, deed="Roll") for uid, name in tables.values_list("uid", "name"))


def _pages(gm: Member, which: Q, words: str) -> Iterator[Thing]:
    pages = Page.objects.visible_to(gm).filter(which, sort_key__contains=key_for(words)).order_by("-gm_changed_at")
    rows = pages.annotate(shown=Exists(Handout.objects.filter(page=OuterRef("pk")))).values_list(
        "uid", "title", "shown"
    )
    for uid, title, shown in rows[:MOST_LINKS]:
        yield Thing("page", uid, title, "Handed out" if shown else "", "Hand out", used=shown)


KINDS = {
    "fight": ThingType("Fights", "swords", (), "fight", "fight_start", "fights", "Prepare a fight", _fights),
    "scene": ThingType("Scenes", "map", (Topic.SCENE,), "scene", "scene_show", "scenes", "Make a scene", _scenes),
    "table": ThingType(
        "Random tables",
        "dice",
        (Topic.RANDOM_TABLES,),
        "random_table",
        "random_table_roll",
        "random_table_new",
        "Write a table",
        _tables,
    ),
    "page": ThingType(
        "Pages, as handouts",
        "book",
        (Topic.WIKI, Topic.HANDOUTS),
        "wiki_page",
        "handout_page",
        "wiki_new",
        "Write a page",
        _pages,
    ),
}


def linked(gm: Member, links: Sequence[str]) -> list[Thing]:
    """In order, without any that have been deleted."""
    found: dict[str, Thing] = {}
    for name, kind in KINDS.items():
        if uids := [link.removeprefix(f"{name}:") for link in links if link.startswith(f"{name}:")]:
            found |= {thing.link: thing for thing in kind.read(gm, Q(uid__in=uids), "")}
    return [found[link] for link in links if link in found]


def offered(gm: Member, links: Sequence[str], words: str) -> list[tuple[ThingType, list[Thing]]]:
    """The first few of each kind that are not yet linked."""
    others = ~Q(uid__in=[link.partition(":")[2] for link in links])
    return [(kind, list(islice(kind.read(gm, others, words), MOST_OFFERED))) for kind in KINDS.values()]
