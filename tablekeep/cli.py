import os
import sys
from io import TextIOWrapper

from django.conf import settings
from django.core.management import execute_from_command_line

from tablekeep import datafolder

# Commands that need no data folder, so none is made for them.
NEED_NO_DATA = {"roll", "odds", "generate", "readtable", "readnotes", "help", "--help", "-h", "version", "--version"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tablekeep.settings")
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Windows would write a file or pipe in its local code page.
    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    if command not in NEED_NO_DATA:
        try:
            datafolder.create(settings.DATA_DIR)
        except OSError as error:
            sys.exit(
                f"Cannot make the data folder {settings.DATA_DIR}: {error.strerror}. Set TABLEKEEP_DATA to another."
            )
    execute_from_command_line()
