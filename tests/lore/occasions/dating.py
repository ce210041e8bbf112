from lore.occasions.models import Occasion
from lore.occasions.queries import occasions_for
from lore.occasions.visibility import view_of
from tests.support.cast import fresh
from tests.support.table import Seated, words


def add(gm, title, date, **form):
    response = Seated(gm).post("occasion_new", title=title, date=date, **{"audience": "everyone"} | form)
    assert response.status_code == 204, words(response)
    return Occasion.objects.latest("pk")


def dates(member):
    """Of each event's first time, by title."""
    member = fresh(member)
    return {row.title: view_of(row, member.campaign).when for row in occasions_for(member)}
