"""All that a display is sent is one region. It holds the table's own `scene` and `stage`, as a spectator's."""

from typing import NamedTuple

from campaigns.core.members import Member
from campaigns.stream.regions import REGIONS, Region
from foundation.web.drawings import Drawing, draw, draw_each
from lore.progress_clocks.regions import draw_for_a_display
from play.display.admission import display_of
from play.display.faces import faces_for
from play.display.models import Display, Framing
from play.display.newest import newest_ping, newest_roll
from play.stage.regions import draw_stage
from play.state.table import table_to_read

TEMPLATE = "play/display/screen.html"


class Camera(NamedTuple):
    """What the screen's script needs to choose its part of the map."""

    framing: str
    inches: float | None
    area: tuple[int, ...]


def _screen(member: Member) -> Drawing:
    if (display := display_of(member)) is None or display.blank:
        return draw(f"{TEMPLATE}#blank")
    campaign, faces, roll = member.campaign, faces_for(member), newest_roll(member)
    return draw(
        f"{TEMPLATE}#screen",
        light=display.light,
        flat=display.framing == Framing.FLAT,
        game=campaign.game_slug,
        setting=campaign.appearance,
        stage=[REGIONS["scene"].draw(member), draw_stage(member, controls=False)],
        camera=draw(f"{TEMPLATE}#camera", camera=_camera(member, display), ping=newest_ping(member)),
        heading=draw(f"{TEMPLATE}#heading", name=campaign.name, round=faces.round, moment=campaign.moment),
        clocks=draw_for_a_display(member),
        faces=draw(
            f"{TEMPLATE}#faces",
            in_a_fight=bool(faces.round),
            more=faces.more,
            rows=draw_each(f"{TEMPLATE}#face", "face", faces.shown),
        ),
        roll=draw(f"{TEMPLATE}#roll", roll=roll),
    )


def _camera(member: Member, display: Display) -> Camera:
    scene = table_to_read(member).showing_scene
    sent = scene and scene.uid == display.scene and display.framing in (Framing.STEERED, Framing.FLAT)
    return Camera(display.framing, display.inches, tuple(display.area) if sent else ())


SCREEN = Region("display", _screen, follows=(), for_displays=True)
