"""The real site, with a job that hangs, and static files that are not compressed at each start."""

from tests.foundation.jobs.settings import *  # noqa: F403
from tests.foundation.jobs.settings import INSTALLED_APPS, STORAGES

INSTALLED_APPS = [*INSTALLED_APPS, "benchmarks.faults.apps.HurriedSweeps"]
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
