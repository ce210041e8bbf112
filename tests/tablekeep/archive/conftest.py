import pytest

from tests.tablekeep.archive.samples import VERSION_1, unpacked


@pytest.fixture(autouse=True)
def uploads(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "uploads"
    return settings.MEDIA_ROOT


@pytest.fixture
def contents():
    return unpacked(VERSION_1)
