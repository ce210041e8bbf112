"""A veteran with something that her player must not know."""

import re

from campaigns.core.members import Role
from characters.core.models import Character
from play.clock import actions as clock
from play.clock.plans import Interval, plan_for
from play.moves import actions
from play.moves.setups import Intent
from play.state.table import TableState
from tests.rules.games.underground.veterans import catatonic
from tests.support.cast import make_campaign, make_character, make_member
from tests.support.table import Seated, words


class Ward:
    """Tess has Tolerance 8, and a WILL that no Challenge will trouble."""

    def __init__(self):
        self.campaign = make_campaign("underground")
        self.gm, self.player = (
            Seated(make_member(self.campaign, "Greta", Role.GM)),
            Seated(make_member(self.campaign, "Pavel")),
        )
        self.tess = make_character(self.player.member, "Tess", sheet=catatonic("clozapine", WILL=99))

    @property
    def secrets(self):
        return Character.objects.get(pk=self.tess.pk).stored_secrets

    def medicate(self):
        actions.make_move(self.player.member, self.tess.uid, Intent(move="medicate"))

    def wait(self, seconds):
        gm, interval = self.gm.member, Interval(seconds)
        gm.campaign.refresh_from_db()
        clock.pass_time(gm, interval, plan_for(TableState(gm.campaign), gm, interval).fingerprint)

    def strain(self, amount):
        actions.make_gm_move(self.gm.member, [self.tess.uid], Intent(move="stress", values={"amount": amount}))

    def everything_sent_to(self, seat):
        pages = [
            *(seat.get(name, self.tess.uid) for name in ("sheet", "sheet_live", "character_history")),
            *(seat.get(name) for name in ("table", "characters")),
            seat.get("odds", expression="2d10+@tolerance", character=self.tess.uid),
        ]
        assert {page.status_code for page in pages} == {200}
        sent = "\n".join([*(page.text for page in pages), seat.streamed()])
        return words(re.sub(rf"(?s)<time.*?</time>|\bid: ?\S+|{self.tess.uid}", "", sent))
