import json
import os
import subprocess
import sys
from io import StringIO

import pytest
from django.core.management import CommandError, call_command


def printed(*words):
    return call_command(*words, stdout=(out := StringIO())) or out.getvalue()


def test_roll_prints_its_working():
    assert printed("roll", "--faces", "3,4", "2d6", "+", "1") == "2d6+1: [3, 4] + 1 = 8\n"


def test_roll_throws_its_own_dice():
    result = json.loads(printed("roll", "--json", "--", "-3d6"))
    assert (len(result["faces"]), result["total"]) == (3, -sum(result["faces"]))


def test_faces_may_start_with_a_minus():
    assert json.loads(printed("roll", "--faces", "-1,0,-1", "--json", "--", "3dF"))["total"] == -2


def test_odds_print_as_json_or_a_table():
    found = json.loads(printed("odds", "--json", "--", "2d6"))
    assert (found["mean"], found["chances"]["2"], len(found["chances"])) == (7.0, 1 / 36, 11)
    assert "\n    7   16.67%    58.33%  ####" in printed("odds", "2d6")


@pytest.mark.parametrize(
    ("words", "ending"),
    [
        (("odds", "２ｄ６zz"), "\n  ２ｄ６zz\n        ^"),
        (("roll", "--faces", "3,x", "2d6"), "\n  3,x\n    ^"),
        (("roll", "--faces", "", "2d6"), "needs another d6."),
    ],
)
def test_the_caret_stands_under_the_fault(words, ending):
    with pytest.raises(CommandError) as refused:
        printed(*words)
    assert str(refused.value).endswith(ending)


def test_a_refusal_goes_to_standard_error_exits_1_and_leaves_no_data(tmp_path, pytestconfig):
    environment = os.environ | {
        "TABLEKEEP_DATA": str(tmp_path / "data"),
        "DJANGO_SETTINGS_MODULE": "tablekeep.settings",
    }
    command = [sys.executable, pytestconfig.rootpath / "manage.py", "roll", "--json", "--", "3d6x5"]
    finished = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert (finished.returncode, finished.stdout) == (1, "")
    assert finished.stderr.endswith("  3d6x5\n     ^\nDid you mean 3d6*5 or 3d6!5?\n")
    assert not (tmp_path / "data").exists()
