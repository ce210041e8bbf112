"""Requests every route of a campaign that is already full, with the ids of its rows, whoever they belong to."""

import html
import math
import re
from dataclasses import dataclass
from io import BytesIO
from itertools import product
from urllib.parse import parse_qs, urlsplit
from zipfile import ZipFile

from django.apps import apps
from django.db import transaction
from django.db.models import Q
from django.urls import NoReverseMatch, is_valid_path, reverse

from campaigns.access.view_as import split, viewed_as, watched_seat
from campaigns.core.campaigns import CampaignRow
from campaigns.models import Event
from campaigns.stream.messages import Delivery
from campaigns.stream.regions import REGIONS
from foundation.jobs.models import Job
from play.loot.actions.shop import wares_of
from play.scenes import pictures
from play.state.sight import Sight
from play.state.table import TableState
from tests.access.catalogue import PATTERNS, ROUTES
from tests.access.routes import GM, OWNER
from tests.support.cast import client_of, fresh
from tests.support.programs import Program

MODELS = {model.__name__: model for model in apps.get_models() if issubclass(model, CampaignRow)}
# What an id stands for, by its parameter's name or else the word before it. Any other gets a row of each model.
NAMED_BY = {
    "Character": "character characters purses moves aim bar npcs",
    "Clue": "clue clues",
    "Display": "displays",
    "Draft": "drafts",
    "Encounter": "fights",
    "Evening": "schedule",
    "Event": "entry log at after before trades pass set steps rolled",
    "Fact": "relations maps pins",
    "GameSession": "session sessions",
    "Handout": "handouts",
    "Invitation": "invitations",
    "Member": "members",
    "Note": "notes",
    "Objective": "objective objectives",
    "Occasion": "events",
    "Page": "page wiki",
    "Picture": "pictures",
    "Poll": "polls",
    "Proposal": "proposals",
    "Preparation": "preparation",
    "ProgressClock": "progress-clocks progress_clock",
    "Prop": "prop props",
    "RandomTable": "random",
    "Run": "prompts",
    "SavedRoll": "saved",
    "Scene": "scenes",
    "Series": "series",
}
MODEL_FOR = {word: MODELS[name] for name, words in NAMED_BY.items() for word in words.split()}
PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")
LINK = re.compile(r'(?:href|src|hx-get)="(/[^"#]*)')
MOST_COMBINATIONS = 16
# The first would end the walker's sign-in. The others are slow to draw, and read no campaign.
UNWALKED = {"account_logout", "api_docs", "api_schema", "game_rules"}


@dataclass(frozen=True)
class Received:
    route: str
    address: str
    status: int
    headers: dict
    text: str

    def __str__(self):
        return f"{self.headers}\n{self.text}"


def _marks_for_players(campaign):
    """Of the first tile of the scene at the table."""
    sight = Sight.showing(TableState(fresh(campaign)))
    return filter(None, [pictures.Tiles(sight.scene, sight.known).marks[0][0][0]] if sight else [])


class Choices:
    """The values to try for each parameter of an address. The first is the oldest row's."""

    def __init__(self, campaign):
        self.campaign, self._uids = campaign, {}
        book, scenes = campaign.rulebook, list(campaign.scene_set.order_by("pk"))
        characters = self._rows(MODELS["Character"])
        self.by_name = {
            "slug": [campaign.slug],
            "campaign": [campaign.slug],
            "game_slug": [campaign.game_slug],
            "jobs": list(Job.objects.values_list("uid", flat=True)),
            "calendar": [seat.user.calendar_token for seat in campaign.member_set.all() if seat.user.calendar_token],
            "join": ["guessed"],
            "parts": [*REGIONS, "peoples"],
            "portrait": [each.portrait for each in characters if each.portrait and not each.in_bestiary],
            "entries": [each.uid for each in characters if each.in_bestiary] + [book.game.combat.opponents(book)[0].id],
            "texts": ["notes", "treasure"],
            "edition": [pictures.Tiles(each, None).edition for each in scenes],
            **dict.fromkeys(("level", "column", "row"), (0,)),
            "mark": ["a", *_marks_for_players(campaign)],
            "door_id": [door.id for scene in scenes for door in scene.layout.doors],
            "light_id": [light.id for scene in scenes for light in scene.layout.lights],
            "marker_id": [marker.id for scene in scenes for marker in scene.layout.markers],
            "item_id": [each.sheet.gear[-1].id for each in characters if each.sheet.gear],
            "path": ["sheet.gear"],
            "kind": [kind.slug for kind in book.game.props if kind.in_use(book)],
            "move_slug": ["attack", "check", "damage"],
            "tool_slug": ["add"],
            "ware_id": [ware.item.id for ware in wares_of(campaign)[:1]],
            "calculator_slug": ["convert"],
            "table": [file.slug for file in book.game.tables][:1],
            "source": ["characters", "stock"],
        }

    def addresses(self, name):
        """Every combination or, where those are too many, each value once."""
        pattern = PATTERNS[name]
        if "revision_uid>" in pattern:
            revisions = self._rows(MODELS["PageRevision"]).values_list("page__uid", "uid")
            return [reverse(name, args=[self.campaign.slug, *uids]) for uids in revisions]
        if name in ("portrait", "bestiary_art"):
            pictured = self._rows(MODELS["Character"]).exclude(portrait="").values_list("uid", "portrait")
            return [reverse(name, args=[self.campaign.slug, *each]) for each in pictured or [("none", "none")]]
        options = {found[1]: self._values(found[1], pattern[: found.start()]) for found in PARAMETER.finditer(pattern)}
        if name == "prop_move":
            options["move_slug"] = ["hack-enter"]
        if math.prod(map(len, options.values())) <= MOST_COMBINATIONS:
            chosen = [dict(zip(options, values, strict=True)) for values in product(*options.values())]
        else:
            usual = {parameter: values[0] for parameter, values in options.items()}
            chosen = [usual | {parameter: value} for parameter, values in options.items() for value in values]
        try:
            return list(dict.fromkeys(reverse(name, kwargs=each) for each in chosen))
        except NoReverseMatch:  # It takes a number or a key, so it is about an account.
            return []

    def _values(self, parameter, before):
        for word in (parameter, PARAMETER.sub("", before).strip("/").rpartition("/")[2]):
            if word in self.by_name:
                return list(dict.fromkeys(self.by_name[word])) or ["none"]
            if word in MODEL_FOR:
                return self._uids_of(MODEL_FOR[word]) or ["none"]
        return [uid for model in MODELS.values() for uid in self._uids_of(model)[-1:]] if parameter == "uid" else ["x"]

    def _uids_of(self, model):
        if model not in self._uids:
            self._uids[model] = list(self._rows(model).values_list("uid", flat=True))
        return self._uids[model]

    def _rows(self, model):
        rows = model._base_manager.filter(campaign=self.campaign).order_by("pk")
        if model is Event:
            listed = rows.filter(listed=True)
            return listed.filter(~Q(audience="public") | Q(pk__in=listed.values("pk")[:1]))
        return rows


def every(addresses):
    return addresses


def first(addresses):
    return addresses[:1]


class Walker:
    """A member, or a GM who is viewing as one. Whatever a request changes is rolled back."""

    def __init__(self, member, *, viewer=None):
        self.member, self.viewer = fresh(member), viewer
        self.choices = Choices(self.member.campaign)
        self.browser, self.program = client_of(viewer or member), Program(viewer or member)

    def walk(self, *, method="GET", routes=None, pick=every, data=None):
        """`pick` chooses among a route's addresses. A page that is closed to the member is tried just once."""
        person = GM if self.member.is_gm else OWNER
        stated = [route for route in ROUTES if route.method == method and route.name not in UNWALKED]
        open_to_them = {route.name for route in stated if person in route.allowed}
        for name in dict.fromkeys(route.name for route in stated if method == "GET" or route.name in open_to_them):
            if (routes is None or name in routes) and (not self.viewer or PATTERNS[name].startswith("c/")):
                for address in (pick if name in open_to_them else first)(self.choices.addresses(name)):
                    yield self.request(address, data, method)

    def following(self, pages):
        """The pages, then each kind of address with a query that they lead to, such as a live region's."""
        linked = {}
        for page in pages:
            yield page
            for link in map(html.unescape, LINK.findall(page.text)):
                parts = urlsplit(split(link)[1])
                if parts.query and (match := is_valid_path(parts.path)):
                    linked.setdefault((match.url_name, *parse_qs(parts.query, True)), parts.geturl())
        yield from map(self.request, linked.values())

    def ask(self, name, /, **query):
        return self.request(self.choices.addresses(name)[0], query)

    def request(self, address, data=None, method="GET"):
        route = is_valid_path(urlsplit(address).path).url_name
        client = self.program if address.startswith("/api/") else self.browser
        asked = viewed_as(self.member.uid, address) if self.viewer and address.startswith("/c/") else address
        options = {"headers": {"HX-Request": "true"}} if method != "GET" and client is self.browser else {}
        with transaction.atomic():
            response = getattr(client, method.lower())(asked, data, **options)
            content = response.getvalue()
            transaction.set_rollback(True)
        assert response.status_code < 500, address
        return Received(route, address, response.status_code, dict(response.headers), _readable(content))

    def stream(self):
        seat = watched_seat(fresh(self.viewer), self.member.uid) if self.viewer else self.member
        events = Event.objects.filter(campaign=seat.campaign).order_by("sequence")
        sent = b"".join(Delivery(event).message_for(seat, seat.campaign.slug) for event in events)
        return Received("stream", "stream", 200, {}, sent.decode())


def _readable(content):
    if content.startswith(b"PK"):
        with ZipFile(BytesIO(content)) as archive:
            content = b"\n".join(name.encode() + archive.read(name) for name in archive.namelist())
    return content.decode(errors="replace")
