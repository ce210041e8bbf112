from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from tablekeep.backups.writing import back_up
from tablekeep.management.site_command import SiteCommand


class Command(SiteCommand):
    help = "Writes the whole site, with its uploads, to one file. The site may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if file.exists() and not file.is_file():
            raise CommandError(f"{file} is not a file. Name one, such as tablekeep.zip.")
        manifest = back_up(file)
        self.stdout.write(f"Backed up {manifest.summary} to {file}.")
