"""A stream draws an entry once for several readers. Each must still get what the log's page would show them."""

import json

import pytest

from campaigns.log.entries import entry_for
from campaigns.log.journal import writing
from campaigns.stream.messages import Delivery
from play.chat.events import Rolled, Said
from play.results.events import Consequence, Played
from play.results.lines import ResultLine
from rules.dice import SeededDice, roll

RESULT = roll("2d6+3", SeededDice(1))
WOUND = Consequence(id="0", character="abc", name="Lind", label="3 damage", edits=(), held=True, applied=False)


def played(*lines, **more):
    return Played(actor="Okafor", player="Pavel", title="checks Stealth", lines=lines, **more)


@pytest.mark.parametrize(
    "body",
    [
        played(ResultLine(text="Stealth", result=RESULT, target="8 or more")),
        played(ResultLine(text="Stealth", result=RESULT, target="8 or more", veiled=True)),
        played(ResultLine(text="The guard has noticed", secret=True)),
        played(consequences=[WOUND]),
        Rolled(roller="Pavel", result=RESULT),
        Said(speaker="Pavel", pieces=("I dodge ", RESULT)),
    ],
)
def test_a_shared_drawing_is_each_readers_own(body, campaign, gm, player, spectator):
    with writing(player) as journal:
        event = journal.record(body)
    delivery = Delivery(event)
    for member in (gm, player, spectator):
        news = json.loads(delivery.message_for(member, campaign.slug).partition(b"data: ")[2])
        assert news["html"] == entry_for(event, event.reader(member), campaign.slug).html
