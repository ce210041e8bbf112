from collections import defaultdict
from typing import Annotated, Any, Generic, Self

from django.db import models
from django.urls import reverse
from django.utils.functional import cached_property
from pydantic import Field

from campaigns.core.campaigns import CampaignRow
from campaigns.core.members import Member
from campaigns.log.journal import Journal
from campaigns.log.journaled import Journaled
from campaigns.log.topics import RowTopic, Topic
from characters.core.models import CharacterKind
from rules.moves import V
from rules.props import Onlooker, PropKind
from rules.sheets import Name, Part, Prose, Versioned


class Shown(models.TextChoices):
    HIDDEN = "hidden", "GM only"
    REVEALED = "revealed", "Revealed"
    ON_TABLE = "table", "On the table"


class PropDocument(Part, Generic[V]):
    name: Name
    shown: Annotated[Shown, Field(title="Who sees it")]
    notes: Prose
    gm_notes: Annotated[Prose, Field(title="GM's notes")]
    sheet: V = Field(title="")


def _kinds_in_use(member: Member) -> list[str]:
    book = member.campaign.rulebook
    return [kind.slug for kind in book.game.props_in_use(book)]


def _shown_to(member: Member) -> list[Shown]:
    return [shown for shown in Shown if member.is_gm or shown != Shown.HIDDEN]


class PropQuerySet(models.QuerySet["Prop"]):
    def visible_to(self, member: Member) -> Self:
        return self.filter(
            campaign=member.campaign_id, kind_slug__in=_kinds_in_use(member), shown__in=_shown_to(member)
        )


class Prop(CampaignRow, Journaled[PropDocument[Any]]):
    kind_slug = models.SlugField(db_index=False)
    name = models.CharField(max_length=120)
    shown = models.CharField(max_length=10, choices=Shown, default=Shown.HIDDEN)
    notes = models.TextField(blank=True)
    gm_notes = models.TextField(blank=True)
    stored_sheet = models.JSONField()

    objects = PropQuerySet.as_manager()

    def get_absolute_url(self) -> str:
        return reverse("prop", args=[self.campaign.slug, self.kind_slug, self.uid])

    def is_known_to(self, member: Member) -> bool:
        return self.kind_slug in _kinds_in_use(member) and self.shown in _shown_to(member)

    @property
    def kind(self) -> PropKind[Any]:
        return self.campaign.game.prop_kind(self.kind_slug)

    @property
    def topics(self) -> tuple[Topic, RowTopic]:
        return Topic.PROPS, Topic.PROP.of(self.uid)

    @cached_property
    def sheet(self) -> Versioned:
        """For reading, secrets and all. Change it through a journal."""
        sheet: Versioned = self.kind.sheet_type.load(self.stored_sheet)
        return sheet

    @property
    def document_type(self) -> type[PropDocument[Any]]:
        sheet_type = self.kind.sheet_type
        return PropDocument[sheet_type]  # type: ignore[valid-type]

    def document(self) -> PropDocument[Any]:
        sheet = self.kind.sheet_type.load(self.stored_sheet)
        return self.document_type(
            name=self.name, shown=Shown(self.shown), notes=self.notes, gm_notes=self.gm_notes, sheet=sheet
        )

    def adopt(self, document: PropDocument[Any]) -> None:
        self.name, self.shown = document.name, document.shown
        self.notes, self.gm_notes = document.notes, document.gm_notes
        self.stored_sheet, self.sheet = document.sheet.stored(), document.sheet

    def seen_by(self, document: PropDocument[Any], onlooker: Onlooker) -> PropDocument[Any] | None:
        if document.shown == Shown.HIDDEN:
            return None
        return document.model_copy(update={"gm_notes": "", "sheet": self.kind.seen_by(document.sheet, onlooker)})

    def announce(self, journal: Journal, before: PropDocument[Any], after: PropDocument[Any]) -> None:
        """Refreshes only members whose view has changed, since a needless refresh would reveal a secret change."""
        journal.refresh(*self.topics, public=False)
        if before.shown == after.shown == Shown.HIDDEN:
            return
        for member, onlooker in self._onlookers().items():
            if self.seen_by(before, onlooker) == self.seen_by(after, onlooker):
                continue
            if member is None:
                journal.refresh(*self.topics)
                return
            journal.refresh_for(member, *self.topics)

    def _onlookers(self) -> dict[Member | None, Onlooker]:
        """First, under None, anyone without a character."""
        known = self.campaign.character_set.exclude(kind=CharacterKind.NPC).select_related("owner", "borrower")
        own: dict[Member | None, set[str]] = defaultdict(set, {None: set()})
        for character in known:
            for member in (character.owner, character.borrower):
                if member and not member.is_gm and character.answers_to(member):
                    own[member].add(character.uid)
        party = frozenset(character.uid for character in known)
        return {member: Onlooker(frozenset(uids), party) for member, uids in own.items()}
