"""Every game's folder has the parts that docs/adding-a-game.md lists, under those names."""

import inspect
import re
import tomllib
from pathlib import Path

import pytest

from rules.games import games
from tests.new_game.joust.game import GAME as JOUST

ROOT = Path(__file__).parents[2]
MOST_LOOSE_FILES = 20

every_game = pytest.mark.parametrize("game", [*games().values(), JOUST], ids=lambda game: game.slug)


def layers():
    """From the top. An optional part is in brackets."""
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"]
    [contract] = [each for each in contracts if each.get("containers") == ["rules.games.*"]]
    return [layer.split(" | ") for layer in contract["layers"]]


def folder_of(game):
    return Path(inspect.getfile(type(game))).parent


def home_of(game, part):
    """Where the class of one of the game's parts is written, as ("moves", "attacks")."""
    return Path(inspect.getfile(type(part))).relative_to(folder_of(game)).with_suffix("").parts


@every_game
def test_a_game_has_every_required_part_and_no_unknown_one(game):
    folder, parts = folder_of(game), [part for layer in layers() for part in layer]
    found = {path.relative_to(folder).parts[0].removesuffix(".py") for path in folder.rglob("*.py")} - {"__init__"}
    assert folder.name == game.slug
    assert (folder / "tables").is_dir()
    assert {part for part in parts if not part.startswith("(")} <= found <= {part.strip("()") for part in parts}


@every_game
def test_each_class_is_in_the_part_that_is_named_for_it(game):
    own_moves = [move for move in game.moves if not type(move).__module__.startswith("rules.moves")]
    assert home_of(game, game) == ("game",)
    assert home_of(game, game.blank(game.rulebook())) == ("sheet",)
    assert home_of(game, game.combat)[0] == "combat"
    assert {home_of(game, move)[0] for move in own_moves} == {"moves"}
    assert all(home_of(game, each)[0] == "calculators" for each in game.calculators)
    assert all(home_of(game, kind) == ("props", kind.slug.replace("-", "_"), "kind") for kind in game.props)


@every_game
def test_no_folder_holds_more_than_twenty_files(game):
    folders = {path.parent for path in folder_of(game).rglob("*.py")}
    assert [folder.name for folder in folders if len(list(folder.glob("*.py"))) > MOST_LOOSE_FILES] == []


def test_the_manual_lists_the_parts_in_their_layers():
    section = (ROOT / "docs/adding-a-game.md").read_text().partition("## The folder")[2].partition("\n## ")[0]
    cells = re.findall(r"(?m)^\| (\**`.+?) \|", section)
    listed = [[name if bold else f"({name})" for bold, name in re.findall(r"(\*\*)?`(\w+)`", cell)] for cell in cells]
    assert listed == layers()


@pytest.mark.parametrize("slug", games())
def test_a_games_theme_selects_that_game(slug):
    theme = (ROOT / "static/games" / slug / "theme.css").read_text()
    assert set(re.findall(r'data-game="?([\w-]+)', theme)) == {slug}
