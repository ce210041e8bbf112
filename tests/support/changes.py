"""Changes to a sheet, made through the journal."""

from campaigns.log.journal import writing
from campaigns.log.models import Change
from tests.support.cast import fresh


def edit(member, character, change):
    with writing(member) as journal, journal.editing(fresh(character)) as document:
        change(document.sheet)
    return Change.objects.last()


def set_to(name, value):
    return lambda sheet: setattr(sheet, name, value)
