import pytest

from campaigns.models import Event
from tests.support.cast import make_member
from tests.support.table import Seated, head_of, last_entry, words


def test_everyone_reads_what_is_said_spectators_too(pavel, greta, spectator):
    assert pavel.say("Anyone home?").status_code == 204
    assert greta.log == Seated(spectator).log == "Pavel Anyone home?"


def test_a_player_speaks_as_their_character_or_steps_out_of_it(pavel, odile, okafor):
    pavel.say("Contact left!", voice=okafor.uid)
    pavel.say("/ooc pizza is here", voice=okafor.uid)
    pavel.say("/me reloads", voice=okafor.uid)
    assert odile.log == "Okafor Pavel Contact left! Pavel pizza is here Okafor Pavel Okafor reloads"


def test_markup_stays_text(pavel, odile):
    pavel.say('<img src=x onerror="alert(1)"> {{ 7|add:7 }}')
    assert "<img src=x" not in odile.get("table").content.decode() + odile.streamed()
    assert odile.log == 'Pavel <img src=x onerror="alert(1)"> {{ 7|add:7 }}'


@pytest.mark.parametrize("line", ["/w Odile psst", "/W odile psst", '/whisper "Odile" psst', "/w @Odile: psst"])
def test_a_whisper_reaches_one_person_and_not_even_the_gm(line, pavel, odile, greta):
    pavel.say(line)
    assert odile.log == "Pavel Whisper to you psst"
    assert pavel.log == "Pavel Whisper to Odile psst"
    assert "Pavel whispers to you" in odile.streamed()
    assert greta.log == greta.streamed() == ""


def test_a_whisper_finds_the_longest_name_in_any_script(pavel, campaign):
    short, long = make_member(campaign, "Zoë"), make_member(campaign, "Zoë 山田")
    pavel.say("/w ZOË 山田 the code is 7")
    assert (Seated(short).log, Seated(long).log) == ("", "Pavel Whisper to you the code is 7")


def test_a_whisper_to_the_gm_can_be_chosen_from_the_list(pavel, odile, greta):
    pavel.say("I pocket the key", to="gm")
    assert "I pocket the key" in greta.log
    assert odile.log == odile.streamed() == ""


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("/w Nobody psst", "Say whom to whisper to: GM, Pavel."),
        ("/gmrol 1d20", "There is no command /gmrol."),
        ("/me", "Say something after the command."),
        ("   ", "Type something to say or roll."),
        ("x" * 4001, "at most 4,000 characters"),
        ("a\x00b", "unprintable"),
    ],
)
def test_a_bad_line_is_refused_and_not_said_aloud(line, problem, pavel):
    response = pavel.say(line)
    assert (response.status_code, Event.objects.count()) == (422, 0)
    assert problem in words(response)


def test_a_whisper_to_someone_who_has_left_is_not_said_aloud(pavel):
    assert "no longer at this table" in words(pavel.say("psst", to="goneforgood1"))
    assert not Event.objects.exists()


def test_inline_rolls_are_made_once_and_shown_in_the_sentence(pavel, campaign, okafor):
    pavel.say("I find [[1d1+2]] clips and [[@{Small Arms}]] rounds", character=okafor.uid)
    assert [getattr(piece, "total", piece) for piece in last_entry(campaign).body.pieces] == [
        *("I find ", 3, " clips and ", 62, " rounds")
    ]


def test_a_line_sent_twice_with_one_key_is_said_once(pavel, campaign):
    assert [pavel.say("Hello", key="a" * 32).status_code for _ in range(2)] == [204, 204]
    assert head_of(campaign) == 1
