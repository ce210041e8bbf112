import pytest

from campaigns.models import Event
from play.models import SavedRoll
from rules.dice.prose import marked_roll
from tests.support.table import allow_real_dice, head_of, last_entry, words


def test_a_roll_is_stored_once_and_reads_the_same_for_everyone(pavel, odile, greta, campaign):
    pavel.say("/r 20d100 for luck")
    result = last_entry(campaign).body.result
    assert (len(result.faces), sum(result.faces)) == (20, result.total)
    assert pavel.log == odile.log == greta.log
    assert greta.log.startswith("Pavel rolls 20d100 for luck")
    assert greta.log.endswith(f"= {result.total}")


def test_a_dice_error_points_at_its_place_and_offers_whole_lines(pavel):
    response = pavel.say("/w gm take [[3d6x5]] damage")
    page = response.content.decode()
    assert (response.status_code, Event.objects.count()) == (422, 0)
    assert "[[3d6<mark>x</mark>5]]" in page
    assert 'data-offer="/w gm take [[3d6*5]] damage"' in page


def test_real_dice_need_the_gms_leave_and_are_marked(pavel, odile, campaign):
    assert "has not allowed real dice" in words(pavel.say("/r 2d6+1", faces="3 4"))
    allow_real_dice(campaign)
    pavel.say("/r 2d6+1", faces="3, 4")
    assert odile.log == "Pavel rolls 2d6+1 3 4 + 1 = 8 Real dice"


def test_real_dice_are_dealt_to_the_rolls_in_a_sentence_from_the_left(pavel, odile, campaign):
    line = "I take [[2d6+1]] and [[1d20]]"
    assert "has not allowed real dice" in words(pavel.say(line, faces="3 4 17"))
    allow_real_dice(campaign)
    pavel.say(line, faces="3 4 17")
    assert last_entry(campaign).body.words() == "Pavel: I take 8 (2d6+1) and 17 (1d20) (real dice)"
    assert odile.log.endswith("Real dice")


@pytest.mark.parametrize("line", ["/r 2d6", "[[1d6]] and [[1d6]]"])
@pytest.mark.parametrize("faces", ["3", "3 4 5", "3 9", "three"])
def test_faces_that_do_not_fit_are_refused_beside_their_field(line, faces, pavel, campaign):
    allow_real_dice(campaign)
    assert 'data-field="faces"' in pavel.say(line, faces=faces).content.decode()
    assert not Event.objects.exists()


WAYS_TO_ROLL = {
    "the message box": lambda who, character, **data: who.say("/r 1d6", **data),
    "a sentence": lambda who, character, **data: who.say("It takes [[1d6]] hours", **data),
    "the dice box": lambda who, character, **data: who.post("roll", expression="1d6", **data),
    "a saved roll": lambda who, character, **data: who.post("roll_saved", saved_by(who).uid, **data),
    "a sheet": lambda who, character, **data: who.check(character, "mental", **data),
    "a move": lambda who, character, **data: who.post("move", character.uid, "contest", **data),
}


def saved_by(who):
    return SavedRoll.objects.create(campaign=who.member.campaign, member=who.member, name="Hit", expression="1d6")


@pytest.mark.parametrize("remembered", [False, True])
@pytest.mark.parametrize("way", WAYS_TO_ROLL)
def test_who_sees_a_roll_applies_to_every_way_of_rolling(way, remembered, pavel, odile, greta, okafor):
    if remembered:
        pavel.post("set_secrecy", audience="gm")
    WAYS_TO_ROLL[way](pavel, okafor, **{} if remembered else {"audience": "gm"})
    assert odile.log == odile.streamed() == ""
    assert "To the GM" in pavel.log
    assert "To the GM" in greta.log


@pytest.mark.parametrize("way", WAYS_TO_ROLL)
def test_a_blind_roll_shows_its_dice_to_the_gm_alone(way, pavel, odile, greta, okafor, campaign):
    WAYS_TO_ROLL[way](pavel, okafor, audience="blind")
    received = pavel.streamed() + pavel.get("log_entry", last_entry(campaign).uid).content.decode()
    assert "blind" in pavel.log
    assert "data-sides" not in received
    assert "data-sides" in greta.streamed()
    assert odile.log == odile.streamed() == ""


def test_a_private_roll_is_hidden_from_the_gm_too(pavel, greta):
    pavel.say("/sr 1d20")
    assert "Private" in pavel.log
    assert greta.log == greta.streamed() == ""


def test_revealing_shows_the_same_dice_as_a_new_entry_once(pavel, odile, greta, campaign):
    pavel.say("/br 10d100")
    secret = last_entry(campaign)
    greta.post("log_reveal", secret.uid)
    head = head_of(campaign)
    greta.post("log_reveal", secret.uid)
    assert head_of(campaign) == head
    assert odile.log.startswith("Pavel rolls 10d100 Revealed")
    assert odile.log.endswith(f"= {secret.body.result.total}")
    assert secret.uid not in odile.streamed()


def test_odds_come_as_figures_and_a_chart(pavel):
    response = pavel.get("odds", expression="2d6", target=8)
    assert words(response).startswith("Average 7 8 or more 41.67% 8 or less 72.22%")
    assert response.content.decode().count('class="chart-bar"') == 11


def test_a_saved_roll_takes_the_sheets_values_when_it_is_rolled(pavel, odile, okafor):
    pavel.post("save_roll", name="Shoot", expression="1d1")
    pavel.post("save_roll", name="Shoot", expression="1d1+@{Small Arms}")
    saved = SavedRoll.objects.get()
    pavel.post("roll_saved", saved.uid, character=okafor.uid)
    assert "Shoot" in odile.log
    assert odile.log.endswith("= 63")
    assert "Shoot" not in words(odile.get("saved_rolls"))
    pavel.post("forget_roll", saved.uid)
    assert not SavedRoll.objects.exists()


def test_a_roll_that_cannot_be_read_is_not_saved(pavel):
    assert pavel.post("save_roll", name="Oops", expression="3d6zz").status_code == 422
    assert not SavedRoll.objects.exists()


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("I see [[/r 1d1+1]]{rats} here", "I see 2 (1d1+1) rats here"),
        ("I see [[/r 2d1[vermin]]]{about 2d1 rats}", "I see about 2 (2d1[vermin]) rats"),
        ("I see `dice: 2d1|nodice` rats", "I see 2 (2d1) rats"),
    ],
)
def test_foundrys_and_obsidians_rolls_are_made_in_a_sentence(line, told, pavel, campaign):
    pavel.say(line)
    assert last_entry(campaign).body.words() == f"Pavel: {told}"


@pytest.mark.parametrize(
    ("line", "audience"),
    [("[[/gmr 1d6]] and [[1d6]]", "gm"), ("[[/br 1d6]] [[/gmr 1d6]]", "blind"), ("/w gm [[/br 1d6]]", "blind")],
)
def test_a_sentence_is_as_secret_as_its_most_secret_roll(line, audience, pavel, campaign):
    pavel.say(line)
    assert last_entry(campaign).audience == audience


@pytest.mark.parametrize("line", ["[[/sr 1d6]] [[/br 1d6]]", "/w Odile [[/br 1d6]]"])
def test_a_sentence_for_two_audiences_is_refused(line, pavel, odile):
    assert "different people" in words(pavel.say(line))
    assert not Event.objects.exists()


def test_a_button_keeps_the_secrecy_of_its_roll(pavel, campaign):
    pavel.post("roll", expression=marked_roll("[[/br 1d20]]{Spot}", 0).to_send, audience="public")
    entry = last_entry(campaign)
    assert (entry.audience, entry.body.result.comment) == ("blind", "Spot")


def test_a_saved_roll_is_listed_simplified(pavel):
    pavel.post("save_roll", name="Stab", expression="/gr 1d6+1-1")
    assert 'title="/gr 1d6"' in pavel.get("saved_rolls").content.decode()


def test_a_saved_roll_with_two_meanings_is_listed_and_says_what_to_write(pavel):
    pavel.post("save_roll", name="Slash", expression="1d8")
    SavedRoll.objects.update(expression="1d8 slashing + 3")
    assert "Slash" in words(pavel.get("saved_rolls"))
    assert "Write 1d8[slashing]+3 or" in words(pavel.post("roll_saved", SavedRoll.objects.get().uid))
    assert not Event.objects.exists()


def test_words_that_name_a_rule_are_obeyed_in_chat(pavel, odile, campaign):
    allow_real_dice(campaign)
    pavel.say("/r 4d6 drop lowest", faces="6 2 4 5")
    assert last_entry(campaign).body.result.total == 15
    assert 'data-offer="/r 1d20+5"' in pavel.say("/r 1d20cs20+5").content.decode()
