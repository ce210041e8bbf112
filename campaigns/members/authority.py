from contextlib import AbstractContextManager

from campaigns.log.journal import Journal, writing
from campaigns.members.access import require_gm
from campaigns.members.models import Member


def writing_as_gm(member: Member, key: str = "", *, even_archived: bool = False) -> AbstractContextManager[Journal]:
    require_gm(member)
    return writing(member, key, even_archived=even_archived)
