"""Lets any page link to a character, as `[[character:Okafor]]`."""

from collections.abc import Iterator

from django.db.models import Exists, OuterRef
from django.urls import reverse

from campaigns.core.members import Member
from campaigns.log.models import Change
from characters.core.models import Character, CharacterKind
from lore.wiki.linkables import Linkable, Target


def _characters(member: Member) -> Iterator[Target]:
    for uid, name, kind in (
        Character.objects.visible_to(member).saved().order_by("pk").values_list("uid", "name", "kind")
    ):
        # A uid in the text would tell a player who edits the page that there is such an NPC.
        yield Target(uid, name, reverse("sheet", args=[member.campaign.slug, uid]), lasting=kind != CharacterKind.NPC)


def _former_names(member: Member) -> Iterator[tuple[str, str]]:
    """Characters' former names, from their histories. Players do not get those from a time as an NPC."""
    known = Character.objects.visible_to(member).saved()
    renamings = Change.objects.filter(
        campaign=member.campaign_id, model=Character.label(), subject__in=known.values("uid"), path="name"
    )
    if not member.is_gm:
        veiled_then = known.filter(uid=OuterRef("subject"), unveiled_at__gt=OuterRef("event__created_at"))
        renamings = renamings.exclude(Exists(veiled_then))
    yield from ((str(name), uid) for name, uid in renamings.values_list("before", "subject"))


CHARACTER_LINKS = Linkable("character", "Character", "drama", _characters, _former_names)
