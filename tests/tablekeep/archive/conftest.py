from pathlib import Path

import pytest

from tests.tablekeep.archive.samples import unpacked

VERSION_1 = Path(__file__).with_name("version-1.zip")


@pytest.fixture(autouse=True)
def uploads(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "uploads"
    return settings.MEDIA_ROOT


@pytest.fixture
def contents():
    return unpacked(VERSION_1)
