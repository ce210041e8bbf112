import pytest

from campaigns.models import User
from tests.campaigns.accounts.visitors import PASSWORD


@pytest.fixture
def emile(db):
    return User.objects.create_user("Émile", "emile@example.org", PASSWORD)


@pytest.fixture
def administrator(db):
    return User.objects.create_superuser("ada", password=PASSWORD)
