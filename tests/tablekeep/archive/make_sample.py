"""Writes the stored archive of the current version: `python -m tests.tablekeep.archive.make_sample`.

Once a version is released its file is never written again, since it stands for the archives that people keep.
"""

import os
from pathlib import Path

import django

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    os.environ.pop("DATABASE_URL", None)
    django.setup()

    from django.core.management import call_command

    from tablekeep.archive.exporting import export
    from tablekeep.archive.format import VERSION
    from tests.tablekeep.archive.samples import furnished

    call_command("migrate", verbosity=0)
    print(export(furnished(), Path(__file__).with_name(f"version-{VERSION}.zip")).summary)
