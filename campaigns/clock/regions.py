from campaigns.core.members import Member
from campaigns.stream.regions import Region
from foundation.web.drawings import Drawing, draw


def _face(member: Member) -> Drawing:
    return draw("campaigns/clock.html#face", viewer=member.viewer, moment=member.campaign.moment)


CLOCK = Region("clock", _face, follows=(Member,))
