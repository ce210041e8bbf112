from characters.roster.actions import deleting
from lore.people.models import Join
from lore.people.queries import pages_of
from lore.wiki.actions import editing
from lore.wiki.content import Content
from play.bestiary.actions import deploying, entries
from play.fights.actions.joining import Entrance, from_bestiary
from tests.support.cast import make_character, statements


def joined(gm, character, known_as):
    page = editing.create(gm, Content(character.name))
    Join.objects.create(campaign=gm.campaign, page=page, character=character, known_as=known_as)
    return page


def test_copies_lead_to_their_patterns_page_in_one_query(gm):
    stock = from_bestiary(gm.campaign, "reaper")
    fight = deploying.prepare_against(gm, stock, Entrance(count=2))
    copies = list(gm.campaign.character_set.filter(extra_in=fight.uid).values_list("uid", flat=True))
    entry, voss = entries.make_own(gm, "reaper"), make_character(None, "Voss", campaign=gm.campaign, kind="npc")
    reapers, baron = joined(gm, entry, entry.name), joined(gm, voss, "")
    with statements() as run:
        found = pages_of(gm.campaign, [*copies, voss.uid, "nobody"])
    assert len(run) == 1
    assert {uid: (each.page_id, each.shared, each.known) for uid, each in found.items()} == {
        **dict.fromkeys(copies, (reapers.pk, True, True)),
        voss.uid: (baron.pk, False, False),
    }
    assert not found[copies[0]].known_under("Innkeeper")
    deleting.delete(gm, entry.uid)
    assert pages_of(gm.campaign, copies) == {}
