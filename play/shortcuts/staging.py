"""Scenes, fights and props in the palette: to open, and for a GM to put before the table."""

from collections import defaultdict
from collections.abc import Iterator

from django.db.models import Q
from django.db.models.fields.json import KT

from campaigns.core.members import Member
from foundation.web.addresses import address_of
from lore.search.shortcuts import Deed, Shortcut, ShortcutSource, Typed
from lore.search.sources import Group
from lore.wiki.plain_links import words_of
from play.preparation import things
from play.preparation.queries import at_the_table
from play.preparation.things import Thing
from play.props.visibility import known_to
from play.scenes.markers import labels_for
from play.scenes.shapes import shapes_on
from play.stage import choices
from play.state.props import Shown
from play.state.scenes import Token
from play.state.sight import Sight
from play.state.table import table_to_read

GROUPS = {"scene": Group.SCENES, "fight": Group.FIGHTS}
VERBS = {"Show": ("show",), "Start": ("start",), "Resume": ("resume", "start")}


def _scenes_and_fights(gm: Member, typed: Typed) -> Iterator[Shortcut]:
    found = [thing for kind in GROUPS for thing in things.KINDS[kind].read(gm, Q(), "")]
    texts = gm.campaign.encounter_set.values_list("uid", KT("plan__notes"), KT("plan__treasure"))
    written = {uid: words_of(" · ".join(filter(None, parts))) for uid, *parts in texts}
    for thing in sorted(found, key=lambda each: each.used):
        address = address_of(thing.sort.page, gm.campaign.slug, thing.uid)
        yield Shortcut(
            GROUPS[thing.kind], thing.name, address, thing.sort.icon, thing.state, written.get(thing.uid, "")
        )
        yield from _staging(gm, thing)


def _prepared(gm: Member) -> Iterator[Shortcut]:
    for thing in things.linked(gm, [link for link in at_the_table(gm).links if link.partition(":")[0] in GROUPS]):
        yield from _staging(gm, thing)


def _staging(gm: Member, thing: Thing) -> Iterator[Shortcut]:
    if thing.deed in VERBS:
        address, deed = address_of(thing.sort.deed, gm.campaign.slug, thing.uid), Deed(VERBS[thing.deed])
        yield Shortcut(Group.ACTIONS, thing.name, address, thing.sort.icon, thing.kind.capitalize(), deed=deed)


def _previously(gm: Member, typed: Typed) -> Iterator[Shortcut]:
    for tile in choices.recaps(gm):
        address = address_of("stage_recap", gm.campaign.slug, tile.uid)
        yield Shortcut(Group.ACTIONS, tile.name, address, tile.icon, "The last session", deed=Deed(["show"]))


def _props(member: Member, typed: Typed) -> Iterator[Shortcut]:
    for prop in known_to(member).defer("stored_sheet") if member.campaign.game.props else ():
        label = "GM only" if prop.shown == Shown.HIDDEN else prop.kind.title
        notes = " · ".join(filter(None, [prop.notes, prop.gm_notes if member.is_gm else ""]))
        yield Shortcut(Group.PROPS, prop.name, prop.get_absolute_url(), prop.kind.icon, label, words_of(notes))
        if member.is_gm:
            address, deed = address_of("stage_prop", member.campaign.slug, prop.uid), Deed(["show"])
            yield Shortcut(Group.ACTIONS, prop.name, address, prop.kind.icon, prop.kind.title, deed=deed)


def _extras(gm: Member, typed: Typed) -> Iterator[Shortcut]:
    """The index lacks those who exist for one fight or scene."""
    for each in table_to_read(gm).in_play(gm):
        if each.extra_in:
            yield Shortcut(Group.CHARACTERS, each.name, each.get_absolute_url(), "user", "At the table")


def _on_the_maps(member: Member, typed: Typed) -> Iterator[Shortcut]:
    """Markers, texts and things."""
    for address, place, labels in _every_scene(member) if member.is_gm else _scene_at_the_table(member):
        for label in dict.fromkeys(filter(None, labels)):
            yield Shortcut(Group.ON_MAPS, label, address, "flag", place, minor=True)


def _every_scene(gm: Member) -> Iterator[tuple[str, str, list[str]]]:
    names = defaultdict[int, list[str]](list)
    standing = Token.objects.filter(campaign=gm.campaign, character=None, x__isnull=False)
    for scene, name in standing.values_list("scene", "name"):
        names[scene].append(name)
    parts = KT("stored_layout__name"), "stored_layout__markers", "stored_layout__shapes"
    for pk, uid, title, markers, shapes in gm.campaign.scene_set.values_list("pk", "uid", *parts):
        linking = [*(each["label"] for each in markers or ()), *names[pk]]
        texts = [each.get("text") for each in shapes or ()]
        yield address_of("scene", gm.campaign.slug, uid), title, [*map(words_of, linking), *texts]


def _scene_at_the_table(player: Member) -> Iterator[tuple[str, str, list[str]]]:
    if sight := Sight.showing(table_to_read(player)):
        linking, texts = labels_for(player, sight).values(), [each.text for each in shapes_on(sight, for_gms=False)]
        yield address_of("table", player.campaign.slug), "At the table", [*map(words_of, linking), *texts]


ON_THE_MAPS = ShortcutSource("on the maps", [Group.ON_MAPS], _on_the_maps)
EXTRAS = ShortcutSource("extras", [Group.CHARACTERS], _extras, for_gms=True)
SCENES_AND_FIGHTS = ShortcutSource(
    "scenes and fights", [*GROUPS.values(), Group.ACTIONS], _scenes_and_fights, _prepared, for_gms=True
)
PREVIOUSLY = ShortcutSource("previously", [Group.ACTIONS], _previously, for_gms=True)
PROPS = ShortcutSource("props", [Group.PROPS, Group.ACTIONS], _props)
