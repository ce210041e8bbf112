from django.urls import reverse

from campaigns.models import Campaign
from characters.wizard.models import Draft
from rules.refusal import Refusal
from tests.support.cast import client_of, make_character


def read(member, route, *uid):
    return client_of(member).get(reverse(route, args=[member.campaign.slug, *uid]))


def test_the_gm_sees_the_rolls_of_an_abandoned_branch_in_a_discarded_draft(visitor, gm):
    Campaign.objects.update(allows_real_dice=True)
    visitor.join()
    visitor.send(faces="2 3")
    visitor.open(at="career")
    visitor.send(answer="miner")
    visitor.send()
    visitor.post("wizard_discard")

    kept, set_aside = read(gm, "draft_record", visitor.uid).text.split("Rolls set aside")
    assert ("<b>6</b>" in kept, "typed in" in kept, "Discarded" in kept) == (True, False, True)
    assert all(text in set_aside for text in ("<b>2</b>", "<b>3</b>", "needing 6+", "Real dice, typed in"))
    listed = read(gm, "creation_records").text
    assert all(text in listed for text in ('"Rolls">2<', '"Set aside">1<', '"Typed in">1<', "Pavel"))


def test_a_lost_draft_is_on_record(visitor, dice, gm):
    visitor.join()
    dice.will_show(1, 1)
    visitor.send()
    assert "Lost in creation" in read(gm, "creation_records").text
    assert "Killed at work" in read(gm, "draft_record", visitor.uid).text


def test_a_finished_record_reads_the_same_after_the_rules_change(visitor, lifepath, player):
    visitor.send(pace="decide")
    visitor.finish()
    before = read(player, "creation_record", visitor.draft.character.uid).context["story"]
    lifepath.careers, lifepath.terms = ("clown",), 1
    after = read(player, "creation_record", visitor.draft.character.uid)
    assert after.context["story"] == before
    assert "You survive term 2." in after.text


def test_a_draft_that_the_rules_can_no_longer_run_keeps_its_dice_and_can_be_discarded(visitor, lifepath, gm):
    def refuse(*_):
        raise Refusal("The table has no such row.")

    visitor.join()
    visitor.send()
    lifepath.survive = refuse
    visitor.post("wizard_discard")
    assert "<b>6</b>" in read(gm, "draft_record", visitor.uid).text


def test_a_gm_who_opens_a_players_draft_is_shown_its_record(visitor, gm):
    assert read(gm, "wizard", visitor.uid).url == reverse("draft_record", args=[visitor.slug, visitor.uid])


def test_a_character_copied_from_paper_has_nothing_on_record(player):
    assert "Nothing on record" in read(player, "creation_record", make_character(player).uid).text


def test_the_list_of_records_is_paged_and_its_queries_stay_flat(gm, player, django_assert_max_num_queries):
    Draft.objects.bulk_create(Draft(campaign=gm.campaign, owner=player, revision=1) for _ in range(30))
    client = client_of(gm)
    with django_assert_max_num_queries(8):
        response = client.get(reverse("creation_records", args=[gm.campaign.slug]))
    assert (len(response.context["rows"]), "Older" in response.text) == (25, True)
