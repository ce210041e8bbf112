from campaigns.models import Member
from tests.access.routes import GMS, SIGNED_IN, Route


def empty_seat(cast):
    return {"uid": Member.objects.create(campaign=cast.campaign, name="Ada", role="player").uid}


ROUTES = [
    Route("campaign_export", GMS),
    Route("campaign_import", SIGNED_IN),
    Route("empty_seats", GMS),
    Route("seat_hand_back", GMS, "POST", empty_seat, lambda cast: {"to": cast.other_player.uid}),
]
