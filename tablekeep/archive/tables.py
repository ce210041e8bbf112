"""What goes into an archive, and what is left out. A test checks that every model and field is in one list."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, Literal, NotRequired

from django.db.models import Model, QuerySet
from pydantic import Field, JsonValue, TypeAdapter

from campaigns import models as campaigns
from campaigns.core.campaigns import LONGEST_NAME
from campaigns.core.members import Member
from characters.core.models import Character
from characters.wizard.models import Draft
from lore import models as lore
from lore.progress_clocks.models import FEWEST_SEGMENTS, MOST_SEGMENTS, SLOWEST
from lore.recaps.models import LONGEST_RECAP
from lore.relations.models import Percent
from lore.wiki.models import LONGEST_TEXT
from play.chat.models import SavedRoll
from play.loot.models import Stash
from play.people.models import PageOrigin
from play.preparation.models import Preparation
from play.random_tables.models import RandomTable
from play.state.encounters import Encounter
from play.state.explorations import Exploration
from play.state.props import Prop
from play.state.runs import Run
from play.state.scene_layouts import Reach, Side, Span
from play.state.scenes import Scene, Token
from rules.calendars.repeats import MOST_BETWEEN
from rules.clock import DAY
from rules.random_tables.table import MOST_ROWS
from rules.tables import Id
from tablekeep.archive import checks, visibility
from tablekeep.archive.format import Map, Uid, Upload
from tablekeep.archive.shapes import Column, name_of, row_shape


@dataclass(frozen=True)
class ArchiveTable:
    name: str
    model: type[Model]
    fields: str
    left_out: str = ""  # besides the primary key and the campaign
    shapes: Mapping[str, Any] = field(default_factory=dict)  # where the column's type says too little
    seen_by: Callable[[Member], QuerySet[Any]] | None = None  # without one, a GM may see every row
    check: Callable[[Any], object] | None = None  # fails on a row that a page could not use

    @cached_property
    def columns(self) -> dict[str, Column]:
        """By their names in the archive."""
        meta = self.model._meta
        known = {name_of(column): column for column in (*meta.concrete_fields, *meta.many_to_many)}
        return {name: known[name] for name in self.fields.split()}

    @cached_property
    def shape(self) -> Any:
        return row_shape(list(self.columns.values()), self.shapes)

    @cached_property
    def validator(self) -> TypeAdapter[dict[str, Any]]:
        return TypeAdapter(self.shape)

    def rows_for(self, gm: Member) -> QuerySet[Any]:
        rows = self.seen_by(gm) if self.seen_by else self.model._base_manager.filter(campaign=gm.campaign_id)
        return rows.order_by("pk")


UidOrNothing = Uid | Literal[""]
UploadOrNothing = Upload | Literal[""]
Topics = list[Annotated[str, Field(pattern=r"^[\w:-]{1,80}$")]]
Reveals = list[tuple[Annotated[int, Field(ge=0)], Uid | Literal["*"], Uid]]
# Twice the usual limit, since merging two edits can exceed it.
WRITING = {
    "text": Annotated[str, Field(max_length=2 * LONGEST_TEXT)],
    "passages": list[tuple[Annotated[int, Field(ge=0)], Annotated[str, Field(max_length=2 * LONGEST_TEXT)]]],
    "tags": list[str],
    "aliases": list[str],
    "secret_tags": list[str],
    "secret_aliases": list[str],
}
StatusOrNothing = Literal["alive", "dead", "missing", ""]
FACTS = dict.fromkeys(("picture", "secret_picture"), UidOrNothing) | dict.fromkeys(
    ("status", "secret_status"), StatusOrNothing
)
WRITTEN = "uid title kind done text passages tags aliases secret_tags secret_aliases audience author created_at"

CAMPAIGN = ArchiveTable(
    "campaign",
    campaigns.Campaign,
    "slug name blurb cover game_slug setting look world_name options allows_real_dice applies_damage"
    " clock clock_start clock_dated calendar_kind own_calendar clock_skipped clock_alarm"
    " stage live_session created_at archived_at",
    left_out="tables_stamp stamps dials head deleted_at",
    shapes={"name": Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)], "cover": UploadOrNothing},
)

# Each points only to those above it.
TABLES = [
    ArchiveTable(
        "members",
        Member,
        "uid name role joined_at left_at",
        left_out="user preferences removed_at visited_at news_since",
    ),
    ArchiveTable(
        "sessions",
        campaigns.GameSession,
        "uid number title started_at ended_at clock clock_skipped attendees",
        check=checks.session,
    ),
    ArchiveTable(
        "table_versions",
        campaigns.TableVersion,
        "uid table current stored summary author created_at",
        check=checks.table_version,
    ),
    ArchiveTable(
        "saved_rulebooks",
        campaigns.SavedRulebook,
        "uid before world_name setting look options tables author created_at",
        check=checks.saved_rulebook,
    ),
    ArchiveTable(
        "characters",
        Character,
        "uid name kind status owner borrower sheet secrets portrait notes gm_notes"
        " created_at unveiled_at deleted_at extra_in figures_shown profile made_from",
        shapes={"portrait": UploadOrNothing, "extra_in": UidOrNothing, "made_from": Id | Literal[""]},
        check=checks.character,
    ),
    ArchiveTable(
        "drafts", Draft, "uid owner state record revision section story character created_at", check=checks.draft
    ),
    ArchiveTable("encounters", Encounter, "uid plan created_at", left_out="stage", check=checks.encounter),
    ArchiveTable("props", Prop, "uid kind_slug name shown notes gm_notes sheet", check=checks.prop),
    ArchiveTable("runs", Run, "uid actor starter waits_on setup record", seen_by=visibility.runs, check=checks.run),
    ArchiveTable("saved_rolls", SavedRoll, "uid member name expression"),
    ArchiveTable(
        "stashes",
        Stash,
        "uid contents shop_open resale_percent open_fight",
        shapes={"open_fight": UidOrNothing},
        check=Stash.document,
    ),
    ArchiveTable(
        "scenes",
        Scene,
        "uid showing picture width height layout",
        shapes={"picture": Map | Literal[""], "width": Side, "height": Side},
        check=checks.scene,
    ),
    ArchiveTable(
        "tokens",
        Token,
        "uid scene character x y size stays hidden light sees name art",
        shapes={"size": Span, "light": Reach, "art": UploadOrNothing},
    ),
    ArchiveTable("explorations", Exploration, "uid scene glimpses", left_out="stored_area", check=checks.exploration),
    ArchiveTable(
        "random_tables",
        RandomTable,
        "uid name former_names note dice weighted rows shared",
        left_out="key folded row_count calls revision",
        shapes={
            "former_names": list[tuple[str, bool]],
            "rows": Annotated[list[tuple[int, int, str]], Field(max_length=MOST_ROWS)],
        },
        check=checks.random_table,
    ),
    ArchiveTable(
        "pages",
        lore.Page,
        f"{WRITTEN} sort_key locked typed_links reveals changed_at gm_changed_at deleted_at spared"
        " picture status secret_picture secret_status",
        left_out="staged_by",
        shapes=WRITING | {"typed_links": list[tuple[str, Uid]], "reveals": Reveals} | FACTS,
        seen_by=visibility.pages,
    ),
    ArchiveTable("page_readers", lore.PageReader, "uid page member added_at"),
    ArchiveTable(
        "page_revisions",
        lore.PageRevision,
        f"{WRITTEN} page readers digest gm_digest",
        shapes=WRITING | {"readers": list[Uid]},
        seen_by=visibility.revisions,
    ),
    ArchiveTable("page_names", lore.PageName, "uid page key standing"),
    ArchiveTable("page_tags", lore.PageTag, "uid page key name secret"),
    ArchiveTable("page_links", lore.PageLink, "uid source key secret revealed_to pinned"),
    ArchiveTable(
        "pictures",
        lore.Picture,
        "uid file uploader backdrop created_at",
        shapes={"file": Upload},
        seen_by=visibility.pictures,
    ),
    ArchiveTable("picture_uses", lore.PictureUse, "uid page picture place revealed_to"),
    ArchiveTable(
        "joins",
        lore.Join,
        "uid page character known_as before_death",
        shapes={"before_death": Annotated[list[StatusOrNothing], Field(max_length=2)]},
    ),
    ArchiveTable("clues", lore.Clue, "uid text ticked_at session"),
    ArchiveTable("clue_links", lore.ClueLink, "uid clue key"),
    ArchiveTable(
        "discoveries",
        lore.Discovery,
        "uid clue member passed_on_by session created_at game_time entry",
        shapes={"entry": UidOrNothing},
    ),
    ArchiveTable(
        "objectives",
        lore.Objective,
        "uid page text outcome secret position entry",
        shapes={"entry": UidOrNothing},
    ),
    ArchiveTable(
        "progress_clocks",
        lore.ProgressClock,
        "uid name page segments filled shown put_away every unit interval since started_at entry",
        shapes={
            "segments": Annotated[int, Field(ge=FEWEST_SEGMENTS, le=MOST_SEGMENTS)],
            "interval": Annotated[int, Field(ge=0, le=SLOWEST * DAY)],
            "entry": UidOrNothing,
        },
    ),
    ArchiveTable("page_origins", PageOrigin, "uid page prop character acquaintance"),
    ArchiveTable(
        "facts",
        lore.Fact,
        "uid kind source target words secret picture on_map x y told_in removed changed_at",
        shapes={"picture": UidOrNothing, "on_map": UidOrNothing, "told_in": UidOrNothing, "x": Percent, "y": Percent},
        check=checks.fact,
    ),
    ArchiveTable(
        "occasions",
        lore.Occasion,
        "uid title note day minute unit every moon phase last_day secret page",
        shapes={
            "minute": Annotated[int, Field(ge=0, lt=24 * 60)],
            "every": Annotated[int, Field(ge=1, le=MOST_BETWEEN)],
        },
        check=checks.occasion,
    ),
    ArchiveTable(
        "deaths", lore.Death, "uid character page story_time session witnessed created_at", check=checks.death
    ),
    ArchiveTable("handouts", lore.Handout, "uid page picture title shown_at", check=checks.handout),
    ArchiveTable(
        "series", campaigns.Series, "uid zone minutes place first time repeat weeks until", check=checks.series
    ),
    ArchiveTable(
        "evenings",
        campaigns.Evening,
        "uid zone minutes place title starts_at ends_at cancelled dropped series slot session"
        " revision revised_at announced_for",
        check=checks.evening,
    ),
    ArchiveTable("answers", campaigns.Answer, "uid evening member reply given_for"),
    ArchiveTable("polls", campaigns.Poll, "uid zone minutes place title evening", check=checks.poll),
    ArchiveTable("proposals", campaigns.Proposal, "uid poll starts_at", check=checks.proposal),
    ArchiveTable("votes", campaigns.Vote, "uid proposal member reply"),
    ArchiveTable(
        "preparations",
        Preparation,
        "uid session notes links",
        shapes={"links": list[Annotated[str, Field(pattern=r"^[a-z_-]+:[a-z0-9]{1,12}$")]]},
    ),
    ArchiveTable(
        "recaps",
        lore.Recap,
        "uid session text saved_at published_at",
        shapes={"text": Annotated[str, Field(max_length=2 * LONGEST_RECAP)]},
    ),
    ArchiveTable(
        "notes",
        lore.Note,
        "uid session author text passages private created_at",
        shapes={"passages": WRITING["passages"]},
        seen_by=lore.Note.objects.visible_to,
    ),
]

# The log comes last, with each change inside its event. Sequences are omitted: gaps would count secrets.
CHANGES = ArchiveTable(
    "changes",
    campaigns.Change,
    "model subject path label before after counter position taken_back echo",
    left_out="event",
    shapes={"subject": Uid, "before": JsonValue, "after": JsonValue},
    check=checks.change,
)
EVENTS = ArchiveTable(
    "events",
    campaigns.Event,
    "uid kind payload audience author recipient session topics gm_topics thread undone revealed starred"
    " starred_at created_at",
    left_out="sequence step listed pending key",
    shapes={
        "topics": Topics,
        "gm_topics": Topics,
        "thread": UidOrNothing,
        "continues": NotRequired[bool],
        "changes": NotRequired[list[CHANGES.shape]],  # type: ignore[name-defined]
    },
    check=checks.event,
)

POINTED_TO = {
    column.related_model for table in (*TABLES, EVENTS) for column in table.columns.values() if column.related_model
}

LEFT_OUT = {
    *("campaigns.user", "campaigns.site", "campaigns.apitoken"),  # They are the site's, and hold credentials.
    *("campaigns.invitation", "tablekeep.webhook", "tablekeep.webhookpost"),  # Their addresses are secrets.
    *("foundation.job", "campaigns.presence", "campaigns.reminder", "foundation.outgoingmail"),  # this site's work
    *("play.display", "play.pairing"),  # A screen is paired with this site.
    "characters.arrival",  # It is no part of the campaign yet, and its player has the file.
    *("lore.searchindex", "lore.searchterm", "lore.searchbacklog", "lore.mention"),  # They are built again.
}
