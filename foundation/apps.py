from datetime import timedelta

from django.apps import AppConfig


class FoundationConfig(AppConfig):
    name = "foundation"

    def ready(self) -> None:
        from foundation.background.queues import QUEUES, sweep, work_on
        from foundation.background.tasks import TASKS, Task
        from foundation.jobs.actions import JOBS, expire
        from foundation.mail.outbox import MAIL

        QUEUES.add(JOBS, MAIL)
        TASKS.add(Task(sweep), Task(work_on), Task(expire, every=timedelta(hours=1)))
