"""The process of one attempt: `python -m foundation.jobs UID CLAIM`."""

import os
import sys

import django

if sys.platform != "win32":
    os.nice(5)  # Rolls go first. It is still ahead of large odds, since it may hold a lock that rolls wait for.
django.setup()

from foundation.jobs.processes import work  # noqa: E402  It needs the models.

work(*sys.argv[1:])
