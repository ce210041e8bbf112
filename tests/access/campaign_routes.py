from datetime import timedelta

from campaigns.core.members import Role
from campaigns.log.models import Event
from campaigns.members.actions import inviting
from campaigns.sessions import actions as sessions
from tests.access.routes import ANYONE, GMS, MEMBERS, SIGNED_IN, Route


def invitation(cast):
    return inviting.invite(cast.gm, Role.PLAYER, timedelta(days=1))


def another_player(cast):
    return {"uid": cast.other_player.uid}


def session(cast):
    return {"uid": sessions.start(cast.gm).uid}


def place_in_session(cast):
    return session(cast) | {"after": Event.objects.filter(campaign=cast.campaign).latest("sequence").uid}


ROUTES = [
    Route("home", SIGNED_IN),
    Route("campaign_new", SIGNED_IN),
    Route("campaign_new", SIGNED_IN, "POST", data=lambda cast: {"name": "Nest", "game": "bughunters"}),
    Route("campaign", MEMBERS),
    Route("campaign_overview", MEMBERS),
    Route("campaign_settings", GMS),
    Route("campaign_settings", GMS, "POST", data=lambda cast: {"name": "Nest"}),
    Route("campaign_archive", GMS, "POST"),
    Route("campaign_reopen", GMS, "POST"),
    Route("campaign_delete", GMS, "POST", data=lambda cast: {"confirmation": cast.campaign.name}),
    Route("members", MEMBERS),
    Route("member_roster", MEMBERS),
    Route("member_leave", MEMBERS, "POST"),
    Route("member_rename", MEMBERS, "POST", data=lambda cast: {"name": "Zoë"}),
    Route("member_role", GMS, "POST", another_player, lambda cast: {"role": "gm"}),
    Route("member_hand_over", GMS, "POST", another_player),
    Route("member_remove", GMS, "POST", another_player),
    Route("invitations", GMS),
    Route("invitation_new", GMS, "POST", data=lambda cast: {"role": "player", "days": 7}),
    Route("invitation_code", GMS, "GET", lambda cast: {"uid": invitation(cast).uid}),
    Route("invitation_revoke", GMS, "POST", lambda cast: {"uid": invitation(cast).uid}),
    Route("join", ANYONE, "GET", lambda cast: {"token": invitation(cast).token}),
    Route("join", SIGNED_IN, "POST", lambda cast: {"token": invitation(cast).token}),
    Route("sessions", MEMBERS),
    Route("session_bar", MEMBERS),
    Route("session_start", GMS),
    Route("session_start", GMS, "POST"),
    Route("session_end", GMS, "POST"),
    Route("session", MEMBERS, "GET", session),
    Route("session_log", MEMBERS, "GET", place_in_session),
    Route("session_edit", GMS, "GET", session),
    Route("session_edit", GMS, "POST", session, lambda cast: {"number": 4}),
    Route("session_resume", GMS, "POST", session),
]
