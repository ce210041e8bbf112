from tests.characters.wizard.every_game import assert_the_wizard_can_be_drawn_and_finished
from tests.support.books import every_book


@every_book
def test_every_screen_of_a_games_wizard_can_be_drawn_and_the_character_finished(db, monkeypatch, book):
    assert_the_wizard_can_be_drawn_and_finished(monkeypatch, book)
