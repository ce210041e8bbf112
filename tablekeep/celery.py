"""Background work. With Redis, Celery's own `worker` and `beat` do it; without, threads of the web process do."""

import logging
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from celery import Celery, signals
from django.conf import settings

from tablekeep.hosting import locks

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tablekeep.settings")

app = Celery("tablekeep")
app.config_from_object("django.conf:settings", namespace="CELERY")


@signals.celeryd_init.connect
def start_worker(**_: Any) -> None:
    locks.mark_running("worker")


@signals.beat_init.connect
def start_beat(**_: Any) -> None:
    if settings.REDIS_URL:
        locks.mark_running("beat")
        signals.after_task_publish.connect(show_pulse)


def show_pulse(**_: Any) -> None:
    """Beat answers no ping, so its health check looks at the age of this file."""
    (settings.DATA_DIR / "beat-pulse").touch()


@contextmanager
def embedded() -> Iterator[None]:
    from celery.beat import Service
    from celery.worker import WorkController

    from foundation.jobs.processes import interrupt_all

    worker = WorkController(app=app, pool="threads", without_mingle=True, without_gossip=True, without_heartbeat=True)
    beat = Service(app, scheduler_cls=app.conf.beat_scheduler)
    threading.Thread(target=worker.start, name="worker", daemon=True).start()
    threading.Thread(target=beat.start, name="beat", daemon=True).start()
    try:
        yield
    finally:
        # The worker logs a task that arrives during exit as critical. It is harmless: the task runs at next start.
        logging.getLogger("celery.worker").disabled = True
        interrupt_all()  # Otherwise Python would wait for running jobs. The next start retries them.
