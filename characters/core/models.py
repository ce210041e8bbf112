from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Any, Generic, Self

from django.db import models
from django.utils.functional import cached_property
from pydantic import Field

from campaigns.core.campaigns import Campaign, CampaignRow
from campaigns.core.members import Member
from campaigns.log.journal import Journal
from campaigns.log.journaled import Journaled
from campaigns.log.topics import Topic
from campaigns.pictures.files import NAME_PATTERN
from foundation.db.restorable import Restorable, Undeleted
from foundation.ids import IdField
from foundation.web.addresses import address_of
from rules import limits
from rules.creatures import Creature, Profile
from rules.moves import Actor, K, S
from rules.sheets import Name, Part, Prose, Sheet, Summary
from rules.sheets.edits import Edit
from rules.tables import LONGEST_ID

# What an NPC may be kept for, besides a fight or a scene.
BESTIARY = "bestiary"  # It is an entry there, and never comes into play itself.
STAND_IN = "standin"  # It makes an entry's rolls, so that the entry spends nothing.


class CharacterKind(models.TextChoices):
    PLAYER = "player", "Player character"
    READY_MADE = "ready", "Ready-made"  # on offer to the players
    NPC = "npc", "NPC"  # the GMs' alone


def kinds_known_to(member: Member) -> list[CharacterKind]:
    return [kind for kind in CharacterKind if member.is_gm or kind != CharacterKind.NPC]


class Status(models.TextChoices):
    ACTIVE = "active"
    DEAD = "dead"
    RETIRED = "retired"


class CharacterDocument(Part, Generic[S, K]):
    """What the history records. Paths such as `sheet.money` start here."""

    name: Name
    status: Status
    portrait: Annotated[str, Field(pattern=f"^({NAME_PATTERN})?$")]  # Edits are imported too, so no paths.
    notes: Prose
    gm_notes: Annotated[Prose, Field(title="GM's notes")]
    sheet: S = Field(title="")
    secrets: K
    profile: Profile = Field(title="")


def document_type(campaign: Campaign) -> type[CharacterDocument[Any, Any]]:
    sheet_type, secrets_type = campaign.game.sheet_type, campaign.game.secrets_type
    return CharacterDocument[sheet_type, secrets_type]  # type: ignore[valid-type]


class CharacterQuerySet(models.QuerySet["Character"]):
    def visible_to(self, member: Member) -> Self:
        """Those whose existence and summary the member may know."""
        return self.filter(campaign=member.campaign_id, kind__in=kinds_known_to(member))

    def with_players(self) -> Self:
        """So that `player` takes no further query."""
        return self.select_related("owner", "borrower")

    def party(self) -> Self:
        return self.filter(kind=CharacterKind.PLAYER, status=Status.ACTIVE)

    def castable(self) -> Self:
        """Those who could be put in a fight or on a map, the party first."""
        living = self.filter(status=Status.ACTIVE).exclude(kind=CharacterKind.READY_MADE)
        return living.order_by("-kind", "created_at", "pk")

    def saved(self) -> Self:
        """Without the extras of fights, or the bestiary."""
        return self.filter(extra_in="")


Characters = Undeleted.from_queryset(CharacterQuerySet)


class Character(CampaignRow, Restorable, Journaled[CharacterDocument[Any, Any]]):
    name = models.CharField(max_length=120)
    kind = models.CharField(max_length=10, choices=CharacterKind, default=CharacterKind.PLAYER)
    status = models.CharField(max_length=10, choices=Status, default=Status.ACTIVE)
    owner = models.ForeignKey(Member, null=True, on_delete=models.RESTRICT, related_name="characters")
    borrower = models.ForeignKey(Member, null=True, on_delete=models.RESTRICT, related_name="borrowed")
    stored_sheet = models.JSONField()
    stored_secrets = models.JSONField(default=dict)  # for GMs and the rules alone
    portrait = models.CharField(max_length=40, blank=True)  # the name of an upload
    notes = models.TextField(blank=True)
    gm_notes = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    unveiled_at = models.DateTimeField(null=True)  # when it stopped being an NPC; its history until then is the GMs'
    extra_in = models.CharField(max_length=12, blank=True)  # the uid of the fight or scene that an unsaved NPC is for
    figures_shown = models.BooleanField(default=False)  # players may see an NPC's figures
    stored_profile = models.JSONField(default=dict)
    # The id of the bestiary's entry that it is a copy of. For an entry, of the stock opponent that it replaces.
    made_from = IdField(max_length=LONGEST_ID, blank=True)

    edited_by_hand = saved_in_bulk = True
    derived = ("sheet", "summary", "profile")

    objects = Characters()
    with_deleted = CharacterQuerySet.as_manager()

    class Meta(CampaignRow.Meta):
        ordering = ["created_at", "pk"]
        indexes = [models.Index(fields=["campaign", "extra_in"], name="character_extra_in")]  # past a full bestiary

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return address_of("sheet", self.campaign.slug, self.uid)

    @property
    def lineage(self) -> tuple[str, ...]:
        """Its uid, and for a copy its pattern's id, which outlasts it."""
        return (self.uid, self.made_from) if self.made_from else (self.uid,)

    @cached_property
    def sheet(self) -> Sheet:
        """For reading. Change it through a journal."""
        return self._loaded()

    def _loaded(self) -> Sheet:
        game = self.campaign.game
        sheet: Sheet = game.fitted(self.campaign.rulebook, game.sheet_type.load(self.stored_sheet))
        return sheet

    def fitted_sheet(self) -> dict[str, Any]:
        """The sheet as JSON. For a game with an editable layout it is loaded first, to gain any new fields."""
        stored: dict[str, Any] = self.sheet.stored() if self.campaign.game.layout_table else self.stored_sheet
        return stored

    @cached_property
    def summary(self) -> Summary:
        return self.campaign.game.summary(self.campaign.rulebook, self.sheet)

    @cached_property
    def profile(self) -> Profile:
        """For reading."""
        return Profile.model_validate(self.stored_profile)

    @property
    def in_bestiary(self) -> bool:
        return self.extra_in == BESTIARY

    @classmethod
    def from_creature(cls, campaign: Campaign, creature: Creature, made_for: str) -> Self:
        """An NPC, not yet saved."""
        return cls(
            campaign=campaign,
            kind=CharacterKind.NPC,
            name=creature.name,
            stored_sheet=creature.sheet.stored(),
            stored_profile=creature.profile.model_dump(mode="json", exclude_defaults=True),
            portrait=creature.portrait,
            notes=creature.notes,
            gm_notes=creature.gm_notes,
            made_from=creature.entry,
            extra_in=made_for,
        )

    def as_creature(self, *, entry: str) -> Creature:
        return Creature(self.name, self.sheet, self.profile, self.notes, self.gm_notes, self.portrait, entry)

    def seniority(self) -> tuple[datetime, int]:
        """A sort key: oldest first."""
        return self.created_at, self.pk

    @property
    def in_party(self) -> bool:
        return self.kind == CharacterKind.PLAYER and self.status == Status.ACTIVE

    @property
    def veiled(self) -> bool:
        """Whether its figures are kept from the players."""
        return self.kind == CharacterKind.NPC and not self.figures_shown

    def as_actor(self) -> Actor[Any]:
        """A copy for the rules to work on."""
        return Actor(self.uid, self.name, self.sheet.model_copy(deep=True), secrets=dict(self.stored_secrets))

    @property
    def player(self) -> Member | None:
        """The member who rolls and answers for the character now."""
        return self.borrower or self.owner

    @property
    def player_id(self) -> int | None:
        return self.borrower_id or self.owner_id

    def answers_to(self, member: Member) -> bool:
        """Whether the member may read the whole sheet, edit it and act with it."""
        own = self.kind == CharacterKind.PLAYER and member.pk in (self.owner_id, self.borrower_id)
        return member.is_gm or (member.plays and own)

    def belongs_to(self, member: Member) -> bool:
        """Whether the member may retire or delete it, which a borrower may not."""
        return self.answers_to(member) and (member.is_gm or member.pk == self.owner_id)

    def may_move(self, member: Member, was: Status, to: Status) -> bool:
        """Whether the member may change its status. Owners may retire and unretire; only GMs decide on death."""
        if self.in_bestiary:
            return False
        return member.is_gm if Status.DEAD in (was, to) else self.belongs_to(member)

    def is_spare(self, member: Member) -> bool:
        """Whether the member is a GM who could offer it as ready-made without taking it from a player."""
        unplayed = self.owner is None or self.owner == member or self.owner.left_at is not None
        is_free = unplayed and self.borrower_id is None and not self.in_bestiary
        return member.is_gm and self.status == Status.ACTIVE and is_free

    def document(self) -> CharacterDocument[Any, Any]:
        return document_type(self.campaign)(
            name=self.name,
            status=Status(self.status),
            portrait=self.portrait,
            notes=self.notes,
            gm_notes=self.gm_notes,
            sheet=self._loaded(),
            secrets=self.campaign.game.secrets_type.model_validate(self.stored_secrets),
            profile=Profile.model_validate(self.stored_profile),
        )

    def adopt(self, document: CharacterDocument[Any, Any]) -> None:
        self.name, self.status, self.portrait = document.name, document.status, document.portrait
        self.notes, self.gm_notes = document.notes, document.gm_notes
        self.stored_sheet = document.sheet.stored()
        self.sheet = self.campaign.game.fitted(self.campaign.rulebook, document.sheet)
        self.stored_secrets = document.secrets.model_dump(mode="json")
        self.stored_profile = document.profile.model_dump(mode="json", exclude_defaults=True)
        self.__dict__.pop("summary", None)
        self.__dict__.pop("profile", None)

    def require_possible(
        self, before: CharacterDocument[Any, Any], after: CharacterDocument[Any, Any], made: Sequence[Edit]
    ) -> None:
        game, book = self.campaign.game, self.campaign.rulebook
        limits.require_no_new_debt(self.name, before.sheet, after.sheet, made, game.currency(book))
        limits.require_no_worse(self.name, game.excesses(book, before.sheet), game.excesses(book, after.sheet), made)

    def announce(
        self, journal: Journal, before: CharacterDocument[Any, Any], after: CharacterDocument[Any, Any]
    ) -> None:
        if self.in_bestiary:
            journal.refresh(Topic.CHARACTER.of(self.uid), public=False)
            return
        only_secrets = before.model_copy(update={"gm_notes": after.gm_notes, "secrets": after.secrets}) == after
        journal.refresh(
            Topic.CHARACTERS, Topic.CHARACTER.of(self.uid), public=self.kind != CharacterKind.NPC and not only_secrets
        )
