"""An archive may have been edited. Each check uses a row as its pages will, so that a bad one fails now and not then.

A check also fills in the columns that follow from the others.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

from django.urls import NoReverseMatch
from pydantic import Field, TypeAdapter, ValidationError
from shapely.errors import ShapelyError

from campaigns.clock.models import Clock
from campaigns.core.stored_tables import table_of
from campaigns.houserules.actions.restoring import rulebook_of
from campaigns.houserules.notices import tells_of_opponents
from campaigns.log.events import ONLOOKER, Notice
from campaigns.log.journaled import JOURNALED
from campaigns.log.models import Audience
from campaigns.models import Campaign, Change, Evening, Event, GameSession, SavedRulebook, Series, TableVersion
from campaigns.schedule.models import Poll, Proposal
from characters.core.models import Character, Status
from characters.transfers.sheets import try_sheet
from characters.wizard.models import Draft
from characters.wizard.story import story_of
from lore.models import Handout
from lore.occasions.models import Occasion
from lore.relations.models import Fact, FactKind
from lore.timeline.models import Death
from play.moves.setups import Setup
from play.random_tables.models import RandomTable
from play.scenes.shapes import geometry_of
from play.stage.arrangement import arrangement_of
from play.state.encounters import Encounter
from play.state.explorations import Exploration
from play.state.props import Prop
from play.state.runs import Run
from play.state.scene_layouts import FARTHEST
from play.state.scenes import Scene, Token
from rules.geometry import Point
from rules.grids.checks import faults_of
from rules.grids.grid import grid_of
from rules.maps import areas
from rules.procedures import Record
from rules.props import Named, Onlooker
from rules.random_tables.remarks import remarks_on
from rules.refusal import Refusal
from rules.rulebook import Rulebook
from rules.tables import Origin
from rules.text.complaints import complaint
from tablekeep.archive.format import Map, Upload, damaged

MISFITS = (
    ValueError,
    TypeError,
    LookupError,
    AttributeError,
    ArithmeticError,
    AssertionError,
    NoReverseMatch,
    ShapelyError,
)
UPLOAD = TypeAdapter[str](Upload)
FINEST = 0.001  # a cell, in pixels or in the game's unit
Place = Annotated[int, Field(ge=0, le=FARTHEST)]
# What Undo would write to a column, where the document's own model allows more.
UNDONE_INTO_COLUMNS: dict[tuple[str, str], TypeAdapter[Any]] = {
    (Scene.label(), "picture"): TypeAdapter(Map | Literal[""]),
    (Token.label(), "art"): TypeAdapter(Upload | Literal[""]),
    (Token.label(), "at"): TypeAdapter(tuple[Place, Place] | None),
    (Token.label(), "name"): TypeAdapter(Annotated[str, Field(max_length=300)]),
}


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """Turns whatever bad data raises into a refusal that says where it is."""
    try:
        yield
    except ValidationError as error:
        first = error.errors()[0]
        field = ".".join(map(str, first["loc"]))[:100]
        raise damaged(f"{place}: {field}{': ' if field else ''}{complaint(first)[:200].removesuffix('.')}") from None
    except Refusal as refusal:
        raise damaged(f"{place}: {refusal.message[:300]}") from None
    except MISFITS as error:
        raise damaged(f"{place} cannot be used") from error


def campaign(row: Campaign) -> object:
    Clock(row).document()
    return row.rulebook, row.setting_label, str(row.moment), row.game.currency(row.rulebook), arrangement_of(row)


def house_rules(row: Campaign) -> None:
    _sound(row.rulebook)


def _sound(book: Rulebook) -> None:
    for file in book.game.tables:
        if book[file].origin is Origin.CAMPAIGN and (faults := faults_of(book, file, book[file], grid_of(book, file))):
            raise Refusal(f"{book[file].title}: {faults[0].message}")


def session(row: GameSession) -> object:
    return str(row.ended_on)


def table_version(row: TableVersion) -> object:
    """A version of a table that the game no longer has is never read, so it is not checked."""
    files = (file for file in row.campaign.game.tables if file.slug == row.table)
    return [table_of(file, row.campaign.setting, row.stored) for file in files]


def saved_rulebook(row: SavedRulebook) -> None:
    _sound(rulebook_of(row))


def character(row: Character) -> None:
    try_sheet(row.campaign.rulebook, row.document().sheet)


def draft(row: Draft) -> object:
    return row.record, story_of(row)


def encounter(row: Encounter) -> object:
    plan = row.document()
    row.stage = plan.stage.value
    return plan.turns.acting, plan.for_players()


def prop(row: Prop) -> object:
    to_players = row.seen_by(row.document(), Onlooker(frozenset(), frozenset()))
    return row.get_absolute_url(), row.kind.layout(row.campaign.rulebook, Named(row.name, row.sheet)), to_players


def run(row: Run) -> None:
    """Pages read both as raw JSON, so every default is filled in here."""
    row.setup = Setup.model_validate(row.setup).stored()
    row.record = Record.model_validate(row.record).model_dump(mode="json")


def scene(row: Scene) -> object:
    grid = row.layout.grid
    sizes, shifts = (grid.size, grid.scale), (grid.left, grid.top)
    if not (all(FINEST <= each <= FARTHEST for each in sizes) and all(abs(each) <= FARTHEST for each in shifts)):
        raise Refusal("its grid is too fine, too coarse or too far shifted")
    row.layout.require_workable()
    shapes = [geometry_of(each, grid.size) for each in row.layout.shapes]
    return row.settle(Point(row.width, row.height)), row.terrain.unfogged, shapes


def exploration(row: Exploration) -> None:
    if any(abs(each) > FARTHEST for it in row.reading.glimpses for each in areas.from_text(it.area).bounds):
        raise Refusal("what was explored is far off the map")
    row.keep_area(row.reading.glimpses)


def random_table(row: RandomTable) -> object:
    row.adopt(row.table)
    return remarks_on(row.table)


def fact(row: Fact) -> None:
    is_map = row.kind == FactKind.MAP
    if (row.target_id is None, bool(row.picture), bool(row.on_map)) != (is_map, is_map, row.kind == FactKind.PIN):
        raise Refusal("a map has a picture, a pin has a map, and all but a map have a target")
    if row.source_id == row.target_id:
        raise Refusal("a fact joins two different pages")


def handout(row: Handout) -> None:
    if (row.page_id is None) == (row.picture_id is None):
        raise Refusal("a handout is either a page or a picture")


def occasion(row: Occasion) -> object:
    return row.document(), row.recurrence(0)


def death(row: Death) -> None:
    if (row.character_id is None) == (row.page_id is None):
        raise Refusal("a death is either a character's or a page's")


def series(row: Series) -> object:
    return row.wording, row.moment_on(row.first), row.next_day


def evening(row: Evening) -> object:
    return str(row.start)


def poll(row: Poll) -> object:
    return ZoneInfo(row.zone)


def proposal(row: Proposal) -> object:
    """Its end must be a date in every reader's zone."""
    return row.starts_at - timedelta(days=2), row.starts_at + timedelta(days=30)


def event(row: Event) -> object:
    if row.kind == Notice.kind and tells_of_opponents(row.payload):
        row.audience = Audience.SECRET
    row.listed, row.pending = bool(row.body.template), row.body.pending
    row.open_if_stranded()
    told = row.body.view_for(ONLOOKER)
    return row.body.words(), told.words(), told.gist(), told.highlights()


def change(row: Change) -> None:
    if row.model not in JOURNALED:
        raise Refusal(f"no history is kept of “{row.model}”")
    if row.model == Character.label():
        for value in (row.before, row.after):
            if row.path == "status":
                Status(value)
            if row.path == "portrait" and value != "":
                UPLOAD.validate_python(value)
    if shape := UNDONE_INTO_COLUMNS.get((row.model, row.path)):
        shape.validate_python(row.before)
        shape.validate_python(row.after)
