import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from campaigns.core.users import User
from rules.refusal import Refusal
from tablekeep.archive.importing import import_campaign
from tablekeep.archive.reading import opened
from tablekeep.management.site_command import SiteCommand


class Command(SiteCommand):
    help = "Makes a new campaign from an archive. The site may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--gm", metavar="USERNAME", required=True, help="the account that will run it")

    def handle(self, *args: Any, file: Path, gm: str, **options: Any) -> None:
        try:
            with opened(file) as archive, _stopping_tidily():
                campaign = import_campaign(archive, _account(gm), warn=self.stderr.write)
        except Refusal as refusal:
            raise CommandError(f"{refusal.message} Nothing was changed.") from None
        except KeyboardInterrupt:
            raise CommandError("The import was stopped. Nothing was changed.") from None
        except OSError as error:
            raise CommandError(f"Cannot use {error.filename or file}: {error.strerror}.") from None
        self.stdout.write(f"Imported {campaign.name} at {campaign.get_absolute_url()} with {archive.manifest.summary}.")


def _account(username: str) -> User:
    if not (user := User.objects.named(username).filter(is_active=True).first()):
        raise Refusal(f"There is no account called “{username}” on this site. Make it first.")
    return user


@contextmanager
def _stopping_tidily() -> Iterator[None]:
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, usual)
