from datetime import timedelta

from celery import current_app
from django.apps import AppConfig


class HurriedSweeps(AppConfig):
    """Dropped jobs and mail are looked for every second, so that no drill spends its time waiting."""

    name = "benchmarks.faults"

    def ready(self) -> None:
        for queue in ("jobs", "mail"):
            current_app.conf.beat_schedule[queue]["schedule"] = timedelta(seconds=1)
