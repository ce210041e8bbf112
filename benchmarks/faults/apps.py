from datetime import timedelta

from django.apps import AppConfig


class HurriedSweeps(AppConfig):
    """Dropped jobs and mail are looked for every second, so that no drill spends its time waiting."""

    name = "benchmarks.faults"

    def ready(self) -> None:
        from foundation.background.queues import QUEUES

        for queue in ("jobs", "mail"):
            QUEUES[queue].sweep_every = timedelta(seconds=1)
