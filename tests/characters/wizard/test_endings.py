import pytest
from django.template import Context, Template
from django.urls import reverse

from campaigns.models import Event
from characters.core.models import Character, CharacterKind
from characters.wizard.actions import MOST_OPEN_DRAFTS
from characters.wizard.models import Draft, DraftState
from tests.characters.wizard.lifepath import Visitor


def test_finish_makes_one_character_however_often_it_is_sent(visitor, player):
    first_form = visitor.hidden
    visitor.send(pace="decide")
    rolls = visitor.draft.record.throws

    addresses = {visitor.finish()["HX-Redirect"] for _ in range(2)}
    addresses.add(visitor.send(first_form, pace="decide")["HX-Redirect"])

    character = Character.objects.get()
    assert addresses == {character.get_absolute_url()}
    assert (character.name, character.owner, character.sheet.money) == ("Ada", player, 12)
    assert visitor.draft.record.throws == rolls


def test_neither_an_unfinished_draft_nor_a_stale_review_can_be_finished(visitor):
    visitor.finish()
    visitor.send(pace="decide")
    review = visitor.hidden
    visitor.open(at="name")
    visitor.send(answer="Grace")
    visitor.finish(**review)
    assert not Character.objects.exists()


@pytest.mark.parametrize("kind", CharacterKind)
def test_a_gm_chooses_who_plays_the_character(lifepath, dice, gm, kind):
    visitor = Visitor(gm)
    visitor.send(pace="decide")
    visitor.finish(kind=kind)
    character = Character.objects.get()
    assert (character.kind, character.owner) == (kind, gm if kind == CharacterKind.PLAYER else None)


def test_a_player_cannot_finish_an_npc(visitor):
    visitor.send(pace="decide")
    assert visitor.finish(kind=CharacterKind.NPC).status_code == 403


def test_nothing_is_logged_until_the_character_is_finished(visitor):
    visitor.send(pace="decide")
    assert not Event.objects.exists()


def test_a_death_is_final_and_offers_a_new_start(visitor, dice):
    visitor.join()
    dice.will_show(1, 1)
    visitor.send()
    visitor.open(at="career")
    assert all(text in visitor.page for text in ("Killed at work", "The roof falls in.", "Start a new trooper"))
    visitor.send(at="career", revision=visitor.draft.revision, answer="miner")
    assert (visitor.draft.state, visitor.draft.record.answers["career"]) == (DraftState.LOST, "pilot")


def test_changing_an_answer_never_kills_unseen(visitor, dice):
    visitor.join()
    dice.will_show(1, 2)
    visitor.send()
    visitor.open(at="points")
    visitor.share(wits=6, grit=0)
    assert (visitor.draft.state, visitor.at) == (DraftState.OPEN, "career")
    assert "required checked" in visitor.page


def test_a_change_that_could_only_kill_is_refused(visitor, dice):
    visitor.join()
    dice.will_show(1, 2)
    visitor.send()
    visitor.open(at="career")
    visitor.send(answer="miner")
    visitor.open(at="points")
    visitor.share(wits=6, grit=0)
    assert "that would be the end" in visitor.send(answer="pilot").text
    assert visitor.draft.state == DraftState.OPEN


def test_starting_twice_makes_one_draft(visitor, player):
    assert Visitor(player).uid == visitor.uid


def test_open_drafts_are_limited_until_one_is_discarded(visitor, player):
    visitor.share()
    Draft.objects.bulk_create(
        Draft(campaign=player.campaign, owner=player, revision=1) for _ in range(MOST_OPEN_DRAFTS - 1)
    )
    start = reverse("wizard_start", args=[visitor.slug])
    assert "Finish or discard one first" in visitor.client.post(start).text
    visitor.post("wizard_discard")
    assert "HX-Redirect" in visitor.client.post(start)


def test_the_list_of_drafts_holds_only_ones_own_open_ones(visitor, player, other_player):
    def listed(member):
        return Template("{% load drafts %}{% my_drafts %}").render(Context({"member": member, "csrf_token": "x"}))

    visitor.join()
    assert visitor.address in listed(player)
    assert "Career" in listed(player)
    assert listed(other_player).strip() == ""
    visitor.post("wizard_discard")
    assert listed(player).strip() == ""
