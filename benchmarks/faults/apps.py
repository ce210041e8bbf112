from datetime import timedelta

from django.apps import AppConfig

from foundation.background.tasks import SCHEDULE


class HurriedSweeps(AppConfig):
    """Dropped jobs and mail are looked for every second, so that no drill spends its time waiting."""

    name = "benchmarks.faults"

    def ready(self) -> None:
        for task in ("foundation.jobs.actions.recover", "foundation.mail.outbox.offer_waiting"):
            SCHEDULE[task]["schedule"] = timedelta(seconds=1)
