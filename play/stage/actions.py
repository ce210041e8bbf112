"""What a GM does to the stage. Each step is set back by choosing what was there before."""

from collections.abc import Sequence
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.shortcuts import get_object_or_404

from campaigns.access.guards import require_gm
from campaigns.core.members import Member
from campaigns.core.sessions import GameSession
from campaigns.log.journal import Journal, writing_as_gm
from campaigns.log.models import Event
from campaigns.sessions.queries import find_session
from foundation.ids import random_id
from lore.wiki.actions import handouts, pictures
from lore.wiki.actions.editing import outdate_drawings
from lore.wiki.models import Handout, Picture
from play.props.actions import set_shown
from play.props.visibility import find, known_to
from play.scenes.actions.staging import set_showing
from play.stage.arrangement import Arrangement, Backdrop, arrangement_of
from play.state.props import Prop, PropDocument, Shown
from play.state.scenes import Scene
from play.state.table import table_in
from rules.refusal import Refusal


def set_backdrop(gm: Member, backdrop: Backdrop) -> None:
    with writing_as_gm(gm) as journal:
        if backdrop == Backdrop.COVER and not journal.campaign.cover:
            raise Refusal("This campaign has no cover art. Add some in its settings.")
        _arrange(journal, backdrop=backdrop, picture="")


def hang_picture(gm: Member, uid: str) -> None:
    """Shows only the picture. Any page that it is on keeps its own audience."""
    with writing_as_gm(gm) as journal:
        picture = get_object_or_404(Picture.objects.visible_to(gm), uid=uid)
        picture.backdrop = True
        picture.save(update_fields=["backdrop"])
        _arrange(journal, backdrop=Backdrop.PICTURE, picture=uid)


def upload_backdrop(gm: Member, sent: UploadedFile[bytes] | None, key: str = "") -> None:
    require_gm(gm)
    hang_picture(gm, pictures.upload(gm, sent, key).uid)


def discard_backdrop(gm: Member, uid: str) -> None:
    with writing_as_gm(gm) as journal:
        picture = get_object_or_404(Picture.objects.visible_to(gm), uid=uid, backdrop=True)
        if arrangement_of(journal.campaign).picture == uid:
            _arrange(journal, backdrop=Backdrop.ORNAMENT, picture="")
        pictures.release_backdrop(journal, picture)


def show_party(gm: Member) -> None:
    with writing_as_gm(gm) as journal:
        _put_map_away(journal)
        for prop in known_to(gm).filter(shown=Shown.ON_TABLE):
            set_shown(journal, prop, Shown.REVEALED)
        _arrange(journal, handout="", cue=random_id())
        if arrangement_of(journal.campaign).backdrop == Backdrop.NOTHING:
            _arrange(journal, backdrop=Backdrop.ORNAMENT)


def show_prop(gm: Member, uid: str) -> None:
    with writing_as_gm(gm) as journal:
        set_shown(journal, find(gm, uid), Shown.ON_TABLE)
        _put_map_away(journal)
        _arrange(journal, handout="", prop=uid, cue=random_id())


def show_handout(gm: Member, uid: str, key: str = "") -> None:
    with writing_as_gm(gm, key) as journal:
        handouts.show_again(journal, gm, uid)


def show_recap(gm: Member, session_uid: str) -> None:
    with writing_as_gm(gm) as journal:
        hold_up_recap(journal, find_session(journal.campaign, session_uid))


def put_handout_away(gm: Member, uid: str) -> None:
    """Leaves alone any other that has been held up since."""
    with writing_as_gm(gm) as journal:
        if arrangement_of(journal.campaign).handout == uid:
            _arrange(journal, handout="")


def hold_up(journal: Journal, handout: Handout) -> None:
    _arrange(journal, handout=handout.uid, cue=random_id())


def hold_up_recap(journal: Journal, session: GameSession) -> None:
    outdate_drawings(journal)  # The session's log may have grown since it was last drawn.
    _arrange(journal, handout=session.uid, cue=random_id())


def follow_undo(journal: Journal, events: Sequence[Event]) -> None:
    """“Previously” may be telling an earlier session's entry that has now been taken back."""
    live = journal.campaign.live_session_id
    if arrangement_of(journal.campaign).handout and any(not live or each.session_id != live for each in events):
        outdate_drawings(journal)


def follow_scene(journal: Journal, scene: Scene) -> None:
    """A map that has just been shown must not lie under an old handout."""
    _arrange(journal, handout="", cue=random_id())


def follow_prop(journal: Journal, prop: Prop, before: PropDocument[Any], after: PropDocument[Any]) -> None:
    if after.shown == Shown.ON_TABLE != before.shown:
        _arrange(journal, prop=prop.uid, cue=random_id())


def _put_map_away(journal: Journal) -> None:
    if scene := table_in(journal).showing_scene:
        set_showing(journal, scene, showing=False)


def _arrange(journal: Journal, **changes: str) -> None:
    campaign = journal.campaign
    campaign.stage = Arrangement.model_validate(campaign.stage | changes).model_dump(mode="json")
    campaign.save(update_fields=["stage"])
