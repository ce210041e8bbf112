"""A place's map as a scene, for the party to walk on."""

from django.core.files.uploadedfile import SimpleUploadedFile
from django.shortcuts import get_object_or_404

from campaigns.access.guards import require_gm
from campaigns.core.members import Member
from campaigns.pictures import files
from foundation.ids import random_id
from lore.relations import queries
from lore.relations.models import Fact, FactKind
from lore.wiki.models import Picture, Readership
from lore.wiki.references import written
from play.scenes import uploads
from play.scenes.actions import staging
from play.state.scene_layouts import Marker
from play.state.scenes import Scene
from rules.geometry import Point
from rules.refusal import Refusal


def scene_from_map(gm: Member, uid: str, key: str = "") -> Scene:
    """It is a copy, with a marker for each pin."""
    require_gm(gm)
    fact = queries.find(gm, uid, FactKind.MAP)
    if fact.is_private:
        raise Refusal("Share this page with the GMs first.")
    with files.opened(gm.campaign, get_object_or_404(Picture.objects.visible_to(gm), uid=fact.picture).file) as file:
        upload = SimpleUploadedFile("map.webp", file.read())
    made = uploads.scene_from(upload, fact.words or fact.source.title, gm.campaign.rulebook)
    pins = queries.with_pages(queries.among(gm, source=fact.source, on_map=uid)).order_by("pk")
    markers = [_marker(gm, pin, *made.size) for pin in pins if not pin.is_private]
    return staging.keep(gm, made._replace(layout=made.layout.model_copy(update={"markers": markers})), key)


def _marker(gm: Member, pin: Fact, width: int, height: int) -> Marker:
    """Everyone reads a marker's words, so it is secret unless they can all see its pin."""
    assert pin.target
    at, label = (
        Point(round(width * pin.x / 100), round(height * pin.y / 100)),
        written(pin.target.title, pin.target.uid),
    )
    secret = pin.secret or pin.target.audience != Readership.EVERYONE
    return Marker(id=random_id(), label=f"[[{label}]]", at=at, secret=secret, author=gm.uid)
