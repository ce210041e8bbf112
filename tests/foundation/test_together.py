from campaigns.models import GameSession, Member
from foundation.db.together import rows_of_each
from tests.support.cast import statements


def test_several_querysets_are_read_in_one_query(gm, player, other_player):
    members = Member.objects.all()
    with statements() as run:
        found = rows_of_each(
            members.filter(name__contains="l"), members.none(), GameSession.objects.all(), members.order_by("pk")[:1]
        )
    assert (found, len(run)) == ([[player, other_player], [], [], [gm]], 1)
    assert (found[3][0].joined_at, found[3][0].preferences) == (gm.joined_at, {})
