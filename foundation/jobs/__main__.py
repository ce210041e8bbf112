"""The process of one attempt: `python -m foundation.jobs UID CLAIM`."""

import os
import sys

import django

if sys.platform != "win32":
    os.nice(5)  # Below requests, but above the odds process, since a job may hold a lock that requests need.
django.setup()

from foundation.jobs.processes import work  # noqa: E402  It needs the models.

work(*sys.argv[1:])
