"""What must hold of every game, and is checked of the manual's new one too."""

import pytest

from characters.core.models import Character
from characters.wizard.models import DraftState
from rules.dice import SeededDice
from rules.procedures import Step
from tests.characters.wizard.lifepath import Visitor
from tests.support.cast import make_campaign, make_member


def assert_the_wizard_can_be_drawn_and_finished(monkeypatch, book):
    dice = SeededDice(1)
    monkeypatch.setattr("characters.wizard.views.SystemDice", lambda: dice)
    player = make_member(make_campaign(book.game.slug, setting=book.setting), "Pavel")
    for _ in range(20):
        visitor = Visitor(player)
        visitor.send(pace="decide")
        if visitor.draft.state == DraftState.OPEN:
            break
    else:
        pytest.fail("No character survived.")

    for step in visitor.draft.replay().trail:
        if isinstance(step, Step):
            visitor.open(at=step.prompt.key)
            assert f"<h1>{step.prompt.title}</h1>" in visitor.page
    visitor.open()
    visitor.finish()

    assert Character.objects.get().sheet == visitor.draft.replay().result.sheet
