"""A few pages to relate, through the forms."""

import json
import re

from lore.places import actions as places
from lore.relations.models import Fact
from tests.lore.wiki.pages import a_picture_file, make_page
from tests.support.cast import fresh
from tests.support.table import Seated

TITLES = {"place": ("Reach", "Port", "Dock"), "person": ("Mara", "Vex"), "faction": ("Guild",)}


class Harbour:
    """Everyone reads and edits its pages, but for the Lair."""

    def __init__(self, gm):
        self.gm = gm
        for kind, titles in TITLES.items():
            vars(self).update({title.lower(): make_page(gm, title, kind=kind) for title in titles})
        self.lair = make_page(gm, "Lair", "", "gm", kind="place")

    def add_map(self, place, name="", *, secret=False):
        return places.add_map(self.gm, place.uid, a_picture_file(), name, secret=secret)

    def pin(self, on_map, page, at=(40, 60), *, secret=False):
        places.add_pin(self.gm, on_map.uid, page.uid, at, secret=secret)
        return newest()


def relate(member, source, how, target, **data):
    way = {"way": how} if how in ("in", "belongs", "here", "member") else {"way": "named", "words": how}
    return Seated(member).post("fact_new", source.uid, other=target.uid, **way, **data)


def newest():
    return Fact.objects.latest("pk")


def known(member):
    return sorted(f"{fact}{' (secret)' * fact.secret}" for fact in Fact.objects.visible_to(fresh(member)))


def undo(member, response, *, redo=False):
    """Presses the button in that answer's toast."""
    address = json.loads(response["HX-Trigger"])["undoable"]["address"]
    return Seated(member).client.post(address.replace("/undo/", "/redo/") if redo else address)


def tree_for(member, **query):
    """Its titles, with a dot for each step inwards."""
    depth, rows = -1, []
    markup = Seated(member).get("places", live="", **query).text
    for tag, title in re.findall(r'(</?ul>)|<span class="grow"><a [^>]*>([^<]*)', markup):
        depth += {"<ul>": 1, "</ul>": -1}.get(tag, 0)
        rows += ["." * depth + title] if title else []
    return rows
