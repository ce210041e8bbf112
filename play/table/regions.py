"""The parts of the table that the stream keeps up to date."""

from campaigns.core.members import Member
from campaigns.log.models import Change, Event
from campaigns.stream.models import Presence
from campaigns.stream.presence import online_among
from campaigns.stream.regions import Region
from characters.core.models import Character
from foundation.web.drawings import Drawing, draw, draw_afresh, draw_each
from play.fights.lineup import Row
from play.moves.prompts import waiting_for
from play.scenes.board import Board
from play.state.encounters import Encounter
from play.state.explorations import Exploration
from play.state.roll_preferences import preferences_of
from play.state.runs import Run
from play.state.scenes import Scene, Token
from play.state.sight import Sight
from play.table.bar import draw_bar
from play.table.page import TablePage
from play.table.panel import draw_panel


def _party(member: Member) -> Drawing:
    page = TablePage.of(member)
    tracker, viewer = page.tracker, page.viewer

    def bystanders() -> list[Drawing]:
        fighting = tracker.lineup.rows if tracker else ()
        rows = [Row.of(each, for_gms=viewer.is_gm) for each in page.state.party if each.uid not in fighting]
        may_join = tracker.heading.uid if tracker and viewer.is_gm else ""
        return draw_each("play/fights/order.html#row", "row", rows, viewer=viewer, at_table=True, may_join=may_join)

    return draw(
        "play/table/party.html",
        head=tracker.head if tracker else [],
        order=tracker.faces if tracker else [],
        bystanders=page.state.once(("bystanders", viewer), bystanders),
    )


def _turn(member: Member) -> Drawing:
    tracker = TablePage.of(member).tracker
    return tracker.turn if tracker else draw("play/fights/turn.html")


def _scene(member: Member) -> Drawing:
    state = TablePage.of(member).state
    sight = Sight.showing(state)
    return draw("play/table/scene.html", board=Board(member, sight).at_table if sight else [])


def _voices(member: Member) -> Drawing:
    page = TablePage.of(member)
    hearers = tuple((each.uid, each.name) for each in page.state.members if each.pk != member.pk and not each.is_gm)
    return draw(
        "play/table/voices.html", viewer=page.viewer, name=member.name, own=tuple(page.choices), hearers=hearers
    )


def _here(member: Member) -> Drawing:
    state = TablePage.of(member).state
    online = {member.pk, *state.once(Presence, lambda: online_among(state.members))}
    seats = tuple((each.name, each.get_role_display(), each.pk in online) for each in state.members)
    return draw("play/table/here.html", viewer=member.viewer, seats=seats)


def _pins(member: Member) -> Drawing:
    # The titles may be of pages that the member keeps from a GM who is viewing as them.
    pinned = () if member.watched_by else preferences_of(member).pinned_pages
    return draw("play/table/side_panel.html#pins", viewer=member.viewer, pinned=pinned)


def _prompts(member: Member) -> Drawing:
    if not (waiting := member.plays and waiting_for(member)):
        return draw("play/moves/prompts.html")
    return draw_afresh("play/moves/prompts.html", {"campaign": member.campaign, "waiting": waiting})


IN_PLAY = Member, Character, Encounter
AT_THE_TABLE = [
    Region("party", _party, follows=IN_PLAY, gms_follow=(Event, Change)),
    Region("turn", _turn, follows=IN_PLAY, gms_follow=(Event,)),
    Region("bar", draw_bar, follows=IN_PLAY, gms_follow=(Run,)),
    Region("pins", _pins, follows=(Member,)),
    Region("panel", draw_panel, follows=IN_PLAY),
    Region("scene", _scene, follows=(*IN_PLAY, Scene, Token, Exploration)),
    Region("voices", _voices, follows=(Member, Character), gms_follow=(Encounter,)),
    Region("prompts", _prompts, follows=(Member, Character, Run, Event)),
    Region("here", _here, follows=(Member, Presence)),
]
