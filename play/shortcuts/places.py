"""The campaign's own pages, in the palette."""

from collections.abc import Iterator
from typing import NamedTuple

from campaigns.core.members import Member, Role
from foundation.web.addresses import address_of
from lore.search.shortcuts import Shortcut, ShortcutSource, Typed
from lore.search.sources import Group
from play.props.visibility import kinds_for
from play.table.page import TablePage

GMS, PLAYERS, MEMBERS = (Role.GM,), (Role.GM, Role.PLAYER), tuple(Role)


class Destination(NamedTuple):
    name: str
    route: str
    icon: str
    roles: tuple[Role, ...] = MEMBERS
    aliases: tuple[str, ...] = ()


DESTINATIONS = [
    Destination("Table", "table", "dice"),
    Destination("Front page", "campaign", "home", aliases=("Home",)),
    Destination("Characters", "characters", "users", aliases=("NPCs", "Roster")),
    Destination("Wiki", "wiki", "book", aliases=("Pages",)),
    Destination("Places", "places", "map", aliases=("Locations", "Tree of places")),
    Destination("Relations", "relations", "orbit", aliases=("Relationships", "Graph", "Connections")),
    Destination("Handouts", "handouts", "scroll"),
    Destination("Clues", "clues", "key", aliases=("Secrets", "What you know", "Who knows what")),
    Destination("Progress clocks", "progress_clocks", "progress-clock", aliases=("Threats",)),
    Destination("Sessions", "sessions", "calendar", aliases=("Recaps", "Schedule", "Find an evening", "Poll")),
    Destination("Timeline", "timeline", "history"),
    Destination("Loot", "loot", "backpack", aliases=("Stash", "Money", "Fallen", "Loot the fallen", "Bodies")),
    Destination("Shop", "shop", "coins", aliases=("Buy", "Prices")),
    Destination("Bestiary", "bestiary", "skull", aliases=("Creatures", "Monsters", "Opponents")),
    Destination("Random tables", "random_tables", "dice"),
    Destination("Rules", "campaign_rules", "book", aliases=("How to play",)),
    Destination("House rules", "house_rules", "pencil"),
    Destination("Members", "members", "users", aliases=("Players", "Invite")),
    Destination("New page", "wiki_new", "plus", PLAYERS, ("Write a page",)),
    Destination("New character", "character_new", "user-plus", PLAYERS),
    Destination("Preparation", "preparation_tonight", "pencil", GMS),
    Destination("Party overview", "party_overview", "list", GMS),
    Destination("Fights", "fights", "swords", GMS, ("Encounters", "Combat")),
    Destination("Scenes", "scenes", "map", GMS, ("Maps",)),
    Destination("Settings", "campaign_settings", "settings", GMS),
]
SUGGESTED = {"preparation_tonight", "loot", "campaign_rules"}


def _find(member: Member, typed: Typed) -> Iterator[Shortcut]:
    yield from (_going_to(member, each) for each in DESTINATIONS if member.role in each.roles)
    gallery = address_of("wiki", member.campaign.slug) + "?kind=person"
    yield Shortcut(Group.PLACES, "People", gallery, "users", aliases=("Gallery", "Faces"))
    for kind in kinds_for(member):
        yield Shortcut(Group.PLACES, kind.plural, address_of("props", member.campaign.slug, kind.slug), kind.icon)


def _suggest(member: Member) -> Iterator[Shortcut]:
    if character := TablePage.of(member).chosen:
        yield Shortcut(Group.PLACES, character.name, character.get_absolute_url(), "user", "Sheet")
    yield from (_going_to(member, it) for it in DESTINATIONS if it.route in SUGGESTED and member.role in it.roles)


def _going_to(member: Member, place: Destination) -> Shortcut:
    address = address_of(place.route, member.campaign.slug)
    return Shortcut(Group.PLACES, place.name, address, place.icon, aliases=place.aliases)


PLACES = ShortcutSource("places", [Group.PLACES], _find, _suggest)
