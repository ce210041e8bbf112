"""None of these may use the database, since the command needs no site."""

import json
from base64 import b64encode
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.rules.maps.exported import PARTITION, exported, light, painted
from tests.support.servers import fresh_environment, run_command


@pytest.fixture
def readmap(tmp_path):
    def run(content, *options):
        (tmp_path / "crypt.dd2vtt").write_bytes(content)
        call_command("readmap", tmp_path / "crypt.dd2vtt", *options, stdout=(printed := StringIO()))
        return json.loads(printed.getvalue()) if "--json" in options else printed.getvalue()

    return run


def test_it_prints_the_map_in_cells_and_makes_no_data_folder(tmp_path):
    (path := tmp_path / "crypt.uvtt").write_bytes(exported(PARTITION, lights=[light((2.5, 2))]))
    finished = run_command(fresh_environment(tmp_path / "data"), "readmap", path, "--json")
    assert json.loads(finished.stdout) == {
        "size": [10, 6],
        "walls": [[5, 1, 5, 2], [5, 3, 5, 5]],
        "doors": [{"ends": [5, 2, 5, 3], "open": False}],
        "lights": [{"at": [2.5, 2], "range": 3}],
        "warnings": [],
    }
    assert not (tmp_path / "data").exists()


def test_sight_is_in_daylight_even_on_a_dark_map(readmap):
    dark = exported(ambient="ff000000", lights=[light((8, 2), 1)])
    assert sorted(readmap(dark, "--from", "2.5,2", "--json")["sight"]) == [[1, 1], [1, 5], [5, 1], [5, 5]]


def test_plain_text_counts_and_warns(readmap):
    assert readmap(exported(pixels=(300, 300))).splitlines() == [
        "Size: 10 by 6 cells, in daylight",
        "Wall segments: 6",
        "Doors: 1, of which 0 open",
        "Lights: 0",
        "Warning: Its picture is not the shape of its 10 by 6 cells. "
        "It is fitted in from the top left corner, so the walls may not line up.",
    ]


def test_a_fault_is_named(readmap, tmp_path):
    with pytest.raises(CommandError, match=r"picture cannot be used\. That file is not a picture, or is damaged"):
        readmap(exported(image=b64encode(painted((500, 300))[:-200]).decode()))
    with pytest.raises(CommandError, match="two numbers with a comma"):
        readmap(exported(), "--from", "3")
    with pytest.raises(CommandError, match=r"Cannot read .*gone"):
        call_command("readmap", tmp_path / "gone.uvtt")
