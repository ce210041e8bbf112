from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from rules.refusal import Refusal
from tablekeep.backups.reading import opened
from tablekeep.backups.restoring import restore, site_is_empty
from tablekeep.hosting import locks
from tablekeep.management.site_command import SiteCommand


class Command(SiteCommand):
    help = "Fills the site from a backup, made on either database. Stop the site first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="replaces a site that is not empty")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        try:
            with opened(file) as backup, locks.alone():
                self.require_way(replace)
                safety_copy = restore(backup)
        except Refusal as refusal:
            raise CommandError(f"{refusal.message} Nothing was changed.") from None
        except OSError as error:
            raise CommandError(f"Cannot use {error.filename or file}: {error.strerror}.") from None
        if safety_copy:
            self.stdout.write(f"The site as it stood is saved in {safety_copy}.")
        made = f"{backup.manifest.made_at:%Y-%m-%d %H:%M %Z}"
        self.stdout.write(f"Restored {backup.manifest.summary}, as of {made}. Everyone must sign in again.")

    def require_way(self, replace: bool) -> None:
        if roles := locks.running():
            raise Refusal(f"The site is running ({', '.join(sorted(roles))}). Stop it, then restore.")
        if not (replace or site_is_empty()):
            raise Refusal("This site is not empty: it has accounts. Add --replace to put the backup in its place.")
