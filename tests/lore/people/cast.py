"""People with a page and a sheet, and what a player is given of them."""

import re
from dataclasses import replace

from characters.sheet.actions.editing import open_sheet, save_field
from lore.people.actions import joining
from lore.wiki.actions import editing
from lore.wiki.content import Content
from lore.wiki.models import Picture
from tests.lore.wiki.pages import make_page
from tests.support.cast import fresh, make_character
from tests.support.table import Seated, head_of

CHANGING = re.compile(r'(csrfmiddlewaretoken|name="key")"? value="[^"]*"')


def make_npc(gm, name="Voss", **fields):
    return make_character(None, name, campaign=gm.campaign, kind="npc", **fields)


def joined(gm, audience="everyone", character=None, title="Voss", **content):
    character, page = character or make_npc(gm), make_page(gm, title, "", audience, kind="person", **content)
    joining.join(gm, page.uid, character.uid)
    return fresh(page), fresh(character)


def rename_sheet(member, character, name):
    seen = open_sheet(member, character.uid)[1].field("name").fingerprint
    save_field(member, character.uid, "name", name, seen)


def retitle(member, page, title):
    editing.edit(member, page.uid, replace(Content.of(fresh(page), member), title=title))


def file_of(page, field="picture"):
    uid = getattr(fresh(page), field)
    return uid and Picture.objects.get(uid=uid).file


def statuses(page):
    return fresh(page).status, fresh(page).secret_status


class Watching:
    """Fails unless the block leaves all that a player gets of a page as it was, and sends them nothing."""

    def __init__(self, player, page):
        self.seat, self.page = Seated(player), page

    def _read(self):
        seat, uid = self.seat, self.page.uid
        pages = [
            seat.get("wiki_page", uid, live=""),
            seat.get("wiki_excerpt", uid),
            seat.get("page_facts", uid, live=""),
        ]
        pages += [seat.get("wiki", kind="person", live="", status=each) for each in ("", "alive", "dead")]
        return [CHANGING.sub("", each.text) if each.status_code == 200 else each.status_code for each in pages]

    def __enter__(self):
        self.before, self.head = self._read(), head_of(self.seat.member.campaign)

    def __exit__(self, fault, *_):
        if not fault:
            assert self._read() == self.before
            assert self.seat.streamed(self.head) == ""
