"""The stage: a handout, a prop, or the party's faces over a backdrop. A map lies under it, in a region of its own."""

from typing import NamedTuple

from django.urls import reverse

from campaigns.core.campaigns import Campaign
from campaigns.core.members import Member
from campaigns.stream.regions import Region
from characters.core.models import Character
from foundation.web.drawings import Drawing, draw
from play.stage.arrangement import Backdrop, arrangement_of, backdrop_of
from play.stage.faces import draw_faces
from play.stage.handouts import DRAWN_FROM, held_up
from play.stage.props import draw_prop, props_on_table
from play.state.encounters import Encounter
from play.state.props import Prop
from play.state.scenes import Scene
from play.state.table import table_to_read

TEMPLATE = "play/stage/stage.html"
FLOOR = "floor"  # the map, or else the party


class Layer(NamedTuple):
    """Something that a reader can bring to the front."""

    id: str
    name: str
    icon: str


def draw_stage(member: Member, *, controls: bool = True) -> Drawing:
    """Without `controls` it has no buttons, and no links but those in a handout's text."""
    campaign, state = member.campaign, table_to_read(member)
    arrangement, has_map = arrangement_of(campaign), state.showing_scene is not None
    handout, props = held_up(member), props_on_table(member)
    art = "" if has_map else _art(campaign)
    faces = [] if has_map or backdrop_of(campaign) == Backdrop.NOTHING else draw_faces(member, state, controls=controls)
    if not (handout or props or faces or art):
        return draw(f"{TEMPLATE}#empty")

    common = {"viewer": member.viewer, "controls": controls}
    cards = {Layer(each.uid, each.name, each.kind.icon): draw_prop(member, each, controls=controls) for each in props}
    if handout:
        cards[Layer(handout.uid, "Previously" if handout.session else handout.title, "scroll")] = draw(
            f"{TEMPLATE}#handout", handout=handout, **common
        )
    cast = Layer(FLOOR, "Fight", "swords") if state.fight else Layer(FLOOR, "Party", "users")
    floor = Layer(FLOOR, "Map", "map") if has_map else cast
    beneath = FLOOR if has_map else _foremost(props, arrangement.prop)
    front = handout.uid if handout else beneath
    return draw(
        f"{TEMPLATE}#stage",
        controls=controls,
        has_map=has_map,
        art=art,
        cue=arrangement.cue,
        front=front,
        beneath=beneath,
        layers=(floor, *cards) if cards else (),
        faces=faces,
        cards=[
            draw(f"{TEMPLATE}#layer", id=layer.id, in_front=layer.id == front, card=card)
            for layer, card in cards.items()
            if controls or layer.id == front
        ],
    )


def _foremost(props: list[Prop], latest: str) -> str:
    uids = [each.uid for each in props]
    return latest if latest in uids else next(iter(uids), FLOOR)


def _art(campaign: Campaign) -> str:
    if (backdrop := backdrop_of(campaign)) == Backdrop.PICTURE and (uid := arrangement_of(campaign).picture):
        return reverse("stage_picture", args=[campaign.slug, uid])
    return campaign.cover_url if backdrop == Backdrop.COVER else ""


STAGE = Region("stage", draw_stage, follows=(Member, Character, Encounter, Prop, Scene, *DRAWN_FROM))
