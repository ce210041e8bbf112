import pytest
from django.core.management import CommandError, call_command, get_commands, load_command_class
from django.db import OperationalError, ProgrammingError, connection

from tablekeep.management.site_command import SiteCommand


def test_every_command_of_the_site_reports_failures_the_same_way():
    commands = [load_command_class(app, name) for name, app in get_commands().items() if app == "tablekeep"]
    assert len(commands) > 5
    assert all(isinstance(command, SiteCommand) for command in commands)


@pytest.mark.parametrize("kind", [OperationalError, ProgrammingError])
@pytest.mark.parametrize("arguments", [["reindex"], ["resetlink", "ada"], ["exportcampaign", "hive", "hive.zip"]])
def test_a_failing_database_is_one_line_that_says_what_to_check(db, kind, arguments):
    def fail(*_):
        raise kind("no such table\nLINE 1: SELECT")

    with connection.execute_wrapper(fail), pytest.raises(CommandError) as stopped:
        call_command(*arguments)
    assert str(stopped.value) == (
        "Cannot use the database: no such table. "
        "Check TABLEKEEP_DATA and DATABASE_URL, and that the site has been started once."
    )
