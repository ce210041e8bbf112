"""Props as one member may see them. Templates are given these views, never the rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.functional import cached_property
from pydantic import BaseModel, JsonValue

from campaigns.core.members import Member
from characters.core.models import Character, kinds_known_to
from characters.sheet.paper import BasePaper
from play.state.props import Prop, PropDocument, PropQuerySet, Shown
from play.state.table import table_to_read
from rules.props import Named, Onlooker, PropKind
from rules.rulebook import Rulebook


@dataclass(frozen=True)
class PropView:
    uid: str
    url: str
    kind: PropKind[Any]
    book: Rulebook
    document: PropDocument[Any]  # without the secrets, unless it is a GM's

    @property
    def name(self) -> str:
        return self.document.name

    @property
    def shown(self) -> Shown:
        return self.document.shown

    @property
    def named(self) -> Named[Any]:
        return Named(self.name, self.document.sheet)

    @property
    def brief(self) -> str:
        return self.kind.brief(self.book, self.named)

    @cached_property
    def layout(self) -> object:
        return self.kind.layout(self.book, self.named)

    @property
    def templates(self) -> str:
        return f"games/{self.book.game.slug}/{self.kind.slug}/"


@dataclass(frozen=True)
class PropPaper(BasePaper):
    """The fields of a prop that save themselves, which only a GM has."""

    prop: PropView
    editable: bool

    @property
    def _model(self) -> type[BaseModel]:
        return type(self.prop.document)

    @cached_property
    def _facts(self) -> dict[str, JsonValue]:
        return self.prop.document.model_dump(mode="json", exclude={"shown"})


def kinds_for(member: Member) -> list[PropKind[Any]]:
    """Players get only the kinds with a revealed prop, since an empty list would hint at hidden ones."""
    kinds = member.campaign.game.props_in_use(member.campaign.rulebook)
    if member.is_gm or not kinds:
        return kinds
    revealed = {prop.kind_slug for prop in revealed_props(member)}
    return [kind for kind in kinds if kind.slug in revealed]


def revealed_props(member: Member) -> list[Prop]:
    """Those that every member may know of, secrets and all."""
    found = table_to_read(member).rows.where(Prop, shown=(Shown.REVEALED.value, Shown.ON_TABLE.value))
    return [prop for prop in found if prop.is_known_to(member)]


def find_kind(member: Member, slug: str) -> PropKind[Any]:
    for kind in member.campaign.game.props_in_use(member.campaign.rulebook):
        if kind.slug == slug:
            return kind
    raise Http404


def known_to(member: Member) -> PropQuerySet:
    # Through the campaign, so that every prop shares its rulebook.
    props: PropQuerySet = member.campaign.prop_set.visible_to(member)
    return props.order_by("name", "uid")


def find(member: Member, uid: str) -> Prop:
    """Raises 404 for a prop that is hidden from the member, exactly as for a missing one."""
    return get_object_or_404(known_to(member), uid=uid)


def views_for(member: Member, props: QuerySet[Prop] | Sequence[Prop]) -> list[PropView]:
    onlooker = onlooker_of(member) if props else None
    views = []
    for prop in props:
        if document := prop.document() if onlooker is None else prop.seen_by(prop.document(), onlooker):
            views.append(PropView(prop.uid, prop.get_absolute_url(), prop.kind, member.campaign.rulebook, document))
    return views


def view_for(prop: Prop, member: Member) -> PropView:
    return views_for(member, [prop])[0]


def paper_for(view: PropView, member: Member) -> PropPaper:
    return PropPaper(member.campaign, view, editable=member.is_gm and not member.campaign.archived_at)


def onlooker_of(member: Member) -> Onlooker | None:
    """None for a GM, who sees everything."""
    if member.is_gm:
        return None
    known = table_to_read(member).rows.cache.where(Character, kind=tuple(kind.value for kind in kinds_known_to(member)))
    own = frozenset(character.uid for character in known if character.answers_to(member))
    return Onlooker(own, frozenset(character.uid for character in known))
