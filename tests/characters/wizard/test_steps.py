import pytest
from django.contrib.messages import get_messages
from django.urls import reverse

from campaigns.models import Campaign
from tests.support.cast import client_of


def faces(visitor):
    return [throw.faces for throw in visitor.draft.record.throws]


def test_a_draft_is_taken_up_where_it_was_left(visitor, player):
    visitor.share()
    response = client_of(player).get(visitor.address)
    assert "Choose a career" in response.text
    assert "no-store" in response["Cache-Control"]


def test_a_barred_option_shows_its_reason_and_is_refused(visitor):
    visitor.share()
    assert "You were not born to it." in visitor.page
    response = visitor.send(answer="noble")
    assert (response.status_code, "You were not born to it." in response.text) == (422, True)
    assert "career" not in visitor.draft.record.answers


@pytest.mark.parametrize(("wits", "field", "message"), [(7, "share-wits", "from 0 to 6"), (2, "", "exactly 6")])
def test_a_bad_share_is_refused_beside_its_field_and_stores_nothing(visitor, wits, field, message):
    response = visitor.share(wits=wits)
    assert f'data-field="{field}"' in response.text
    assert message in response.text
    assert visitor.draft.revision == 0


def test_a_roll_shows_its_chance_before_and_its_dice_and_meaning_after(visitor, dice):
    visitor.join()
    assert all(text in visitor.page for text in ("2d6+3", "6+", "97%"))
    dice.will_show(2, 5)
    visitor.send()
    news = visitor.page.split("What has just happened")[1].split("<form")[0]
    assert all(text in news for text in ("<b>2</b>", "<b>5</b>", ">10</strong>", "You survive term 1."))
    assert visitor.at == "pilot.1.pay"


def test_rolling_on_stops_at_the_next_choice_and_shows_every_roll(visitor):
    visitor.join()
    visitor.send(pace="roll-on")
    assert visitor.at == "pause"
    assert visitor.page.split("<form")[0].count('class="roll"') == 4


def test_back_fills_the_form_in_and_rolls_nothing_again(visitor, dice):
    visitor.join("miner")
    dice.will_show(3, 4)
    visitor.send()
    assert "?at=career" in visitor.page
    visitor.open(at="career")
    assert 'value="miner" data-cost="0" required checked' in visitor.page
    visitor.send(answer="miner")
    assert (visitor.at, faces(visitor)) == ("miner.1.pay", [(3, 4)])


def test_a_changed_modifier_earns_no_new_dice(visitor, dice):
    visitor.join()
    dice.will_show(3, 4)
    visitor.send()
    visitor.open(at="points")
    visitor.share(wits=2, grit=4)
    visitor.send(answer="pilot")
    assert (visitor.at, faces(visitor)) == ("pilot.1.pay", [(3, 4)])
    assert ">11</strong>" in visitor.page


def test_coming_back_to_a_roll_shows_its_dice_and_cannot_roll_it_again(visitor, dice):
    visitor.join()
    dice.will_show(3, 4)
    visitor.send()
    visitor.open(at="pilot.1.survival")
    assert "These dice have fallen" in visitor.page
    visitor.send()
    assert faces(visitor) == [(3, 4)]


def test_a_form_sent_twice_rolls_once_and_answers_no_other_prompt(visitor):
    visitor.join()
    form = visitor.hidden
    visitor.send(form)
    visitor.send(form)
    assert (visitor.at, len(faces(visitor))) == ("pilot.1.pay", 1)


def test_a_stale_form_changes_no_answer_and_says_so(visitor):
    visitor.share()
    stale = visitor.hidden
    visitor.send(answer="pilot")
    response = visitor.send(stale, answer="miner")
    assert visitor.draft.record.answers["career"] == "pilot"
    assert "out of date" in str(*get_messages(response.wsgi_request))


def test_a_form_for_a_prompt_not_yet_reached_does_nothing(visitor):
    response = visitor.send(at="name", answer="Early")
    assert (response["HX-Redirect"], visitor.draft.revision) == (visitor.address, 0)


def test_a_reopened_prompt_says_why_and_later_answers_are_kept(visitor, lifepath):
    visitor.join("miner")
    visitor.send(pace="decide")
    lifepath.careers = ("pilot",)
    visitor.open()
    assert visitor.at == "career"
    assert "no longer holds" in visitor.page
    assert "That is not on offer" in visitor.page
    assert visitor.draft.record.answers["name"] == "Ada"


def test_deciding_the_rest_ends_on_the_review_with_no_character_yet(visitor):
    visitor.share(pace="decide")
    assert "Finish" in visitor.page
    assert (visitor.draft.character, visitor.draft.record.answers["points"]) == (None, {"wits": 6, "key": 0})


def test_deciding_the_rest_keeps_what_was_entered_on_the_screen(visitor):
    visitor.share(wits=1, grit=5, pace="decide")
    assert visitor.draft.record.answers["points"] == {"wits": 1, "key": 5}


def test_skipping_ahead_saves_the_change_and_decides_nothing(visitor):
    visitor.send(pace="decide")
    visitor.open(at="points")
    visitor.share(wits=5, grit=1, pace="skip")
    assert "Finish" in visitor.page
    visitor.open(at="career")
    visitor.send(answer="pilot", pace="skip")
    assert (visitor.at, visitor.draft.record.answers["points"]) == ("pilot.1.survival", {"wits": 5, "key": 1})


def test_the_progress_line_leads_back_to_sections_already_reached(visitor):
    visitor.join()
    progress = visitor.page.split("</nav>")[0]
    assert '?at=points">Youth' in progress
    assert progress.count("<a ") == 2


def test_a_long_story_is_cut_and_can_be_read_from_the_start(visitor, lifepath):
    lifepath.terms = 10
    visitor.join()
    visitor.send(pace="roll-on")
    visitor.open()
    assert "You survive term 1." not in visitor.page
    whole = visitor.client.get(reverse("wizard_story", args=[visitor.slug, visitor.uid])).text
    assert whole.index("Term 1\n") < whole.index("You survive term 1.") < whole.index("Term 10")


def test_real_dice_are_refused_unless_the_campaign_allows_them(visitor):
    visitor.join()
    assert 'name="faces"' not in visitor.page
    assert "does not allow real dice" in visitor.send(faces="6 6").text
    assert faces(visitor) == []


def test_real_dice_are_checked_and_marked(visitor):
    Campaign.objects.update(allows_real_dice=True)
    visitor.join()
    assert 'data-field="faces"' in visitor.send(faces="7 1").text
    visitor.send(faces="6, 1")
    assert faces(visitor) == [(6, 1)]
    assert "Real dice, typed in" in visitor.page


def test_a_step_takes_the_same_few_queries_however_long_the_life(visitor, lifepath, django_assert_max_num_queries):
    lifepath.terms = 20
    visitor.join()
    visitor.send(pace="roll-on")
    with django_assert_max_num_queries(5):
        visitor.open()
