"""The table's tools, in the palette. Most open the form that their button opens."""

import re
from collections.abc import Iterator

from campaigns.core.members import Member
from foundation.web.addresses import address_of
from lore.search.shortcuts import Deed, Shortcut, ShortcutSource, Typed
from lore.search.sources import Group
from play.state.gm_moves import GmMoves
from play.state.table import table_to_read
from rules.clock import counted

# Not "rest", since each game has its own choice for that, which the form would open without.
SPAN = re.compile(r"(?:pass|wait) (?:time )?([0-9]{1,6}) ?([a-z]+)", re.IGNORECASE)
UNITS: dict[str, tuple[str, int | None]] = {  # The form's field for each, and how many of that it is.
    "minutes": ("minutes", 1),
    "mins": ("minutes", 1),
    "hours": ("hours", 1),
    "hrs": ("hours", 1),
    "days": ("days", 1),
    "weeks": ("days", None),  # It is the calendar's to say.
}


def _form(member: Member, name: str, icon: str, route: str, *parts: str, aliases: tuple[str, ...] = ()) -> Shortcut:
    address = address_of(route, member.campaign.slug, *parts)
    return Shortcut(Group.ACTIONS, name, address, icon, aliases=aliases, deed=Deed(form=True))


def _for_anyone(member: Member, typed: Typed) -> Iterator[Shortcut]:
    for each in member.campaign.game.calculators:
        yield _form(member, each.title, "chart", "calculator", each.slug, aliases=(f"Calculator: {each.title}",))
    yield from _jotting(member)
    if member.plays:
        yield _form(member, "Dice, odds and saved rolls", "dice", "dice_tray")


def _jotting(member: Member) -> Iterator[Shortcut]:
    if member.plays:
        address = f"{address_of('note_jot', member.campaign.slug)}?dialog"
        yield Shortcut(Group.ACTIONS, "Jot a note", address, "pencil", aliases=("Note",), deed=Deed(form=True))


def _most_used(gm: Member) -> Iterator[Shortcut]:
    if not gm.campaign.live_session_id:
        yield _form(gm, "Start a session", "play", "session_start", aliases=("Start session",))
    for at, move in enumerate(GmMoves(gm.campaign.rulebook).checks):
        yield _form(gm, f"Ask for: {move.title}" if at else "Ask for a check", "hand", "ask", move.slug)
    yield _form(gm, "Pass time", "clock", "pass_time", aliases=("Rest", "Wait"))


def _for_gms(gm: Member, typed: Typed) -> Iterator[Shortcut]:
    yield from _most_used(gm)
    yield from _passing(gm, typed)
    yield from _asking(gm)
    yield from _ending(gm)
    yield from (_form(gm, it.title, "crown", "gm_move", it.slug) for it in GmMoves(gm.campaign.rulebook).others)
    yield _form(gm, "Displays", "monitor", "displays", aliases=("Pair a display", "Television", "TV"))
    yield _form(gm, "Start a fight", "swords", "fight_begin")
    yield _form(gm, "Prepare a fight", "swords", "fight_new", aliases=("New fight",))
    yield _form(gm, "New scene", "map", "scene_new", aliases=("New map",))
    yield _form(gm, "Make an NPC", "user-plus", "npc_new", "stock", aliases=("New NPC",))
    yield _form(gm, "Show a picture", "image", "handout_new")
    yield _form(gm, "Choose what the stage shows", "image", "stage", aliases=("Stage", "Backdrop"))
    yield _form(gm, "Award loot", "sparkles", "award")
    yield _form(gm, "Set the date", "calendar", "set_clock", aliases=("Clock",))
    yield _form(gm, "View as a player", "eye", "view_as")


def _passing(gm: Member, typed: Typed) -> Iterator[Shortcut]:
    """As in "pass 8 hours". The form still shows what that would do before it happens."""
    if (span := SPAN.fullmatch(typed.text)) and (named := [it for it in UNITS if it.startswith(span[2].lower())]):
        field, factor = UNITS[named[0]]
        number = int(span[1]) * (factor or gm.campaign.calendar.week_length)
        deed = Deed(["pass"], {field: number}, form=True, spelt_out=True)
        name, address = counted(number, field.removesuffix("s")), address_of("pass_time", gm.campaign.slug)
        yield Shortcut(Group.ACTIONS, name, address, "clock", deed=deed)


def _asking(gm: Member) -> Iterator[Shortcut]:
    book = gm.campaign.rulebook
    for move in GmMoves(book).checks:
        address = address_of("ask", gm.campaign.slug, move.slug)
        for offer in move.subjects(book):
            deed = Deed(["ask for", "ask"], {"subject": offer.subject}, form=True)
            yield Shortcut(Group.ACTIONS, offer.label, address, "hand", move.title, deed=deed)


def _ending(gm: Member) -> Iterator[Shortcut]:
    slug, table = gm.campaign.slug, table_to_read(gm)
    if session := gm.campaign.live_session:
        deed = Deed(["end"], {"session": session.uid}, confirm=f"End session {session.number}?")
        yield Shortcut(Group.ACTIONS, "the session", address_of("session_end", slug), "square", deed=deed)
    if fight := table.fight:
        uid = fight.uid
        yield Shortcut(Group.ACTIONS, "the fight", address_of("fight_pause", slug, uid), "pause", deed=Deed(["pause"]))
        deed = Deed(["end"], {"ask": "always"})
        yield Shortcut(Group.ACTIONS, "the fight", address_of("fight_end", slug, uid), "flag", deed=deed)


GM_TOOLS = ShortcutSource("GM's tools", [Group.ACTIONS], _for_gms, _most_used, for_gms=True)
TOOLS = ShortcutSource("tools", [Group.ACTIONS], _for_anyone, _jotting)
