import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError

from rules.games import game_named
from tests.support.books import BOOKS, each_of
from tests.support.commands import generate

MANAGE = Path(__file__).parents[2] / "manage.py"


def test_json_is_one_loadable_character_a_line():
    made = [json.loads(line) for line in generate("bughunters", "--count", "3", "--seed", "7", "--json").splitlines()]
    sheets = [game_named("bughunters").sheet_type.load(each["sheet"]) for each in made]
    assert [sheet.mental.score + sheet.physical.score + sheet.spiritual.score for sheet in sheets] == [150] * 3
    assert sheets[0] != sheets[1]


def test_text_starts_with_the_name_and_seeds_differ():
    name = json.loads(generate("bughunters", "--seed", "0", "--json"))["name"]
    assert generate("bughunters", "--seed", "0").splitlines()[0] == name
    assert generate("bughunters", "--seed", "0") != generate("bughunters", "--seed", "1")


@each_of({book.game.slug: book for book in BOOKS}.values())
def test_a_seed_repeats_in_another_process_which_touches_no_data(book, tmp_path):
    arguments = [book.game.slug, "--setting", book.setting, "--count", "10", "--seed", "hive", "--json"]
    environment = os.environ | {"PYTHONHASHSEED": "1", "TABLEKEEP_DATA": str(tmp_path / "data")}
    command = [sys.executable, MANAGE, "generate", *arguments]
    assert subprocess.check_output(command, env=environment, text=True) == generate(*arguments)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["chess"], "There is no game “chess”. Choose from bughunters"),
        (["bughunters", "--setting", "mars"], "has no setting “mars”"),
        (["bughunters", "--prop", "star-system"], "has no props"),
        (["bughunters", "--count", "0"], "from 1 to"),
        (["bughunters", "--count", "many"], "from 1 to"),
    ],
)
def test_a_refusal_gives_its_reason(arguments, reason):
    with pytest.raises(CommandError, match=reason):
        generate(*arguments)
