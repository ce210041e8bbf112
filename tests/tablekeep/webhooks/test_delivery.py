import logging
import socket
import threading
from contextlib import suppress

import pytest
from django.urls import reverse
from django.utils import timezone

from campaigns.log.actions import reveal
from campaigns.models import Event
from campaigns.schedule.actions.planning import schedule
from campaigns.schedule.actions.reminders import EVENING_DUE
from campaigns.sessions.actions import start
from foundation.background import queues
from lore.recaps import actions as recaps
from play.chat.actions import Manner, roll, say
from play.chat.commands import ChatLine
from play.moves.actions import make_move
from play.moves.setups import Intent
from tablekeep.models import Webhook, WebhookPost
from tablekeep.webhooks import sending, wording
from tablekeep.webhooks.actions import configuring
from tests.campaigns.schedule.planning import in_days
from tests.support.cast import client_of, make_character, queries_of
from tests.support.channel import SECRET, listening
from tests.support.table import Seated

EVERYTHING = {"rolls": True, "recaps": True, "reminders": True}


@pytest.fixture
def channel(gm, settings, monkeypatch):
    settings.PRIVATE_WEBHOOKS = True
    monkeypatch.setattr(queues, "send_soon", lambda task, *arguments: task(*arguments))
    with listening() as channel:
        configuring.set_webhook(gm, channel.url, **EVERYTHING)
        yield channel


def tick(times=1):
    """The worker's round, after any pause has run out."""
    for _ in range(times):
        Webhook.objects.update(due_at=timezone.now())
        queues.sweep("webhooks")


def pause():
    webhook = Webhook.objects.get()
    return round((webhook.due_at - webhook.tried_at).total_seconds(), 2)


def page(gm):
    return client_of(gm).get(reverse("webhook", args=[gm.campaign.slug])).text


def test_public_rolls_are_posted_together_and_nothing_else_is(channel, gm, player):
    roll(player, "d1+1", Manner())
    for audience in ("gm", "blind", "private", "secret"):
        roll(gm, "d1+98", Manner(audience))
    say(player, ChatLine("Just talk"), Manner())
    say(player, ChatLine("I hit for [[d1+2]]"), Manner())
    assert channel.requests == []
    tick(2)
    [request] = channel.requests
    assert request.message == {
        "content": "🎲 Pavel rolls 1d1+1: \\[1\\] + 1 = 2\n🎲 Pavel: I hit for 3 (1d1+2)",
        "allowed_mentions": {"parse": []},
        "flags": 4,
    }
    reveal(gm, Event.objects.get(audience="blind").uid)
    tick()
    assert channel.texts[1].endswith("= 99")


def test_an_opponent_s_figures_are_not_posted(channel, gm):
    queen = make_character(None, "Queen", campaign=gm.campaign, kind="npc")
    make_move(gm, queen.uid, Intent(move="check", subject=queen.sheet.areas[0].id))
    tick()
    assert ("Queen" in channel.texts[0], "or less" in channel.texts[0]) == (True, False)


def test_a_webhook_adds_no_query_to_a_roll(channel, gm):
    with_one = queries_of(lambda: roll(gm, "d6", Manner()))
    configuring.remove_webhook(gm)
    assert queries_of(lambda: roll(gm, "d6", Manner())) == with_one


def test_only_what_is_chosen_is_posted_and_only_from_then_on(channel, gm):
    configuring.set_webhook(gm, "", rolls=False, recaps=False, reminders=False)
    roll(gm, "d1 # early", Manner())
    recaps.save(gm, start(gm).uid, "They won.", publish=True)
    EVENING_DUE.run(schedule(gm, in_days(1)))
    configuring.set_webhook(gm, "", **EVERYTHING)
    roll(gm, "d1 # late", Manner())
    tick(2)
    assert channel.texts == ["🎲 Greta rolls 1d1: \\[1\\] = 1 \\# late"]


def test_a_burst_arrives_whole_and_in_order_within_the_limit(channel, gm):
    for number in range(12):
        roll(gm, f"d1 # n{number}n {'😀*' * 80}", Manner())
    tick(4)
    assert 1 < len(channel.texts) < 4
    assert max(map(wording.length, channel.texts)) <= 2000
    assert [line.split()[-2] for line in "\n".join(channel.texts).split("\n")] == [f"n{n}n" for n in range(12)]


def test_a_recap_is_posted_after_earlier_rolls_and_without_its_secrets(channel, gm, settings):
    settings.PUBLIC_URL = "https://games.example"
    session = start(gm, title="Down")
    roll(gm, "d1", Manner())
    text = "## Fights\nThey met [[Queen Ix|the queen]]. %%She let them win.%%\n\n- *One* @everyone\n- Two"
    recap = recaps.save(gm, session.uid, text, publish=True)
    tick()
    assert channel.texts[0].split("\n")[1:] == [
        "📜 **Hive Run: Session 1 · Down**",
        "**Fights**",
        "They met the queen.",
        "",
        "• One @\u200beveryone",
        "• Two",
        f"<https://games.example{recap.get_absolute_url()}>",
    ]


def test_a_long_recap_is_split_then_cut_short_and_a_withdrawn_one_stops(channel, gm):
    session = start(gm)
    recaps.save(gm, session.uid, "😀_ " * 9000, publish=True)
    texts = [post.text for post in WebhookPost.objects.all()]
    assert (len(texts), texts[-1]) == (6, "The rest is in Tablekeep.")
    assert max(map(wording.length, texts)) <= 2000
    tick()
    recaps.withdraw(gm, session.uid)
    tick()
    assert (channel.texts, WebhookPost.objects.count()) == (texts[:1], 0)


@pytest.mark.parametrize("withdrawn", [False, True])
def test_words_that_are_hidden_while_a_recap_waits_are_not_posted(channel, gm, withdrawn):
    session = start(gm)
    recaps.save(gm, session.uid, "We won. He is a vampire.", publish=True)
    if withdrawn:
        recaps.withdraw(gm, session.uid)
    recaps.save(gm, session.uid, "We won. %%He is a vampire.%%", publish=True)
    tick()
    assert [(text.count("We won."), "vampire" in text) for text in channel.texts] == [(1, False)]


def test_a_reminder_has_the_time_in_each_reader_s_zone(channel, gm):
    evening = schedule(gm, in_days(1, place="<@1> __Greta's__"))
    EVENING_DUE.run(evening)
    tick()
    assert f"<t:{int(evening.starts_at.timestamp())}:F>" in channel.texts[0]
    assert channel.texts[0].endswith("\\<@\u200b1\\> \\_\\_Greta's\\_\\_")


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("[free](https://x.example)", "\\[free\\](https\\://x.example)"),
        ("- a\n# b", "\\- a \\# b"),
        ("||a|| ~~b~~ `c` \\", "\\|\\|a\\|\\| \\~\\~b\\~\\~ \\`c\\` \\\\"),
    ],
)
def test_text_stays_text(typed, sent):
    assert wording.escaped(typed) == sent


def test_the_pauses_that_discord_asks_for_are_kept(channel, gm):
    channel.will_answer(429, {"Retry-After": "64"}, retry_after=64.5)
    channel.will_answer(200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "7.25"})
    roll(gm, "d1 # first", Manner())
    tick()
    assert pause() == 64.5
    roll(gm, "d1 # second", Manner())
    queues.work_on("webhooks", Webhook.objects.get().pk)
    assert len(channel.requests) == 1
    tick()
    assert (pause(), [line.split()[-1] for line in channel.texts[1].split("\n")]) == (7.25, ["first", "second"])


def test_a_fault_is_retried_a_bounded_number_of_times(channel, gm, caplog):
    caplog.set_level(logging.DEBUG)
    for _ in range(7):
        channel.will_answer(503, {"Retry-After": "nan"})
    configuring.send_test(gm)
    tick()
    assert "The next try is at" in page(gm)
    tick(8)
    assert (len(channel.requests), WebhookPost.objects.count()) == (7, 0)
    assert "After 7 tries" in page(gm)
    configuring.send_test(gm)
    tick()
    assert "was delivered" in page(gm)
    assert SECRET not in f"{page(gm)} {caplog.text} {list(Event.objects.values())}"


def test_a_dead_webhook_is_switched_off_and_the_gm_alone_is_told(channel, gm, player):
    channel.will_answer(404)
    for _ in range(2):
        roll(gm, "d1", Manner())
        tick()
    assert len(channel.requests) == 1
    assert ("switched off" in Seated(gm).log, "switched off" in Seated(player).log) == (True, False)
    assert "Switched off" in page(gm)
    configuring.set_webhook(gm, channel.url, **EVERYTHING)
    configuring.send_test(gm)
    tick()
    assert "This is a test" in channel.texts[1]


def test_a_redirect_is_not_followed(channel, gm):
    channel.will_answer(307, {"Location": f"{channel.url}/elsewhere"})
    configuring.send_test(gm)
    tick(2)
    assert (len(channel.requests), "redirects" in Webhook.objects.get().problem) == (1, True)


def test_a_name_is_looked_up_once_and_kept_in_the_request(channel, monkeypatch):
    asked, look_up = [], socket.getaddrinfo

    def to_the_channel(host, *arguments, **options):
        asked.append(host)
        return look_up("127.0.0.1", *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", to_the_channel)
    assert not sending.send(channel.url.replace("127.0.0.1", "chat.example"), "Hello").problem
    assert asked == ["chat.example", "127.0.0.1"]
    assert channel.requests[0].headers["Host"] == f"chat.example:{channel.server_port}"


def test_a_host_that_trickles_is_hung_up_on(channel, monkeypatch):
    def trickle(request):
        with suppress(OSError):
            for _ in range(500):
                request.wfile.write(b"H")
                threading.Event().wait(0.01)
            finished.append(True)

    finished = []
    monkeypatch.setattr(sending, "SECONDS_TO_ANSWER", 0.1)
    channel.answers.append(trickle)
    assert (sending.send(channel.url, "Hello").problem, finished) == ("The host did not answer.", [])
