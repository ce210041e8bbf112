from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, IntegrityError

from foundation.outages import FULL_DISK, outage_behind
from rules.refusal import Refusal


class SiteCommand(BaseCommand):
    """A command that uses the site's data. A refusal or a failing database ends it with a message, not a traceback."""

    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
        except IntegrityError:  # A fault of the code, which needs its traceback.
            raise
        except DatabaseError as error:
            cause = str(error).partition("\n")[0].rstrip(".")
            raise CommandError(f"Cannot use the database: {cause}. {_remedy(error)}") from None


def _remedy(error: DatabaseError) -> str:
    if outage_behind(error) is FULL_DISK:
        return "Make room on its disk."
    return "Check TABLEKEEP_DATA and DATABASE_URL, and that the site has been started once."
