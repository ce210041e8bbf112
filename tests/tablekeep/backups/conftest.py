import pytest

from campaigns.models import User


@pytest.fixture(autouse=True)
def folders(settings, tmp_path):
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "uploads"


@pytest.fixture
def administrator(db):
    return User.objects.create_superuser("ada", "ada@example.org")
