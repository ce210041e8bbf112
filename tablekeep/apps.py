from datetime import timedelta

from django.apps import AppConfig
from django.contrib.auth.signals import user_login_failed
from django.db.models.signals import post_save, pre_migrate


class TablekeepConfig(AppConfig):
    name = "tablekeep"

    def ready(self) -> None:
        from campaigns.log.events import EVENT_BODIES
        from campaigns.schedule.actions.reminders import EVENING_DUE
        from foundation.background.queues import QUEUES
        from foundation.background.tasks import TASKS, Task
        from foundation.jobs.types import JOB_TYPES
        from lore.recaps.hooks import RECAP_PUBLISHED
        from lore.recaps.models import Recap
        from tablekeep import celery, logs
        from tablekeep.archive.jobs import ExportCampaign, ImportCampaign
        from tablekeep.backups import routine
        from tablekeep.personal.download import DownloadData
        from tablekeep.webhooks.actions import delivery, outbox

        EVENT_BODIES.add(delivery.WebhookDied)
        JOB_TYPES.add(routine.BackUp, DownloadData, ExportCampaign, ImportCampaign)
        QUEUES.add(delivery.WEBHOOKS)
        TASKS.add(Task(routine.back_up_nightly, every=timedelta(minutes=5)))
        EVENING_DUE.add(outbox.post_reminder)
        RECAP_PUBLISHED.add(outbox.post_recap)
        post_save.connect(outbox.revise_recap, Recap)
        pre_migrate.connect(routine.back_up_before_migrating)
        user_login_failed.connect(logs.log_failed_sign_in)
        celery.app.set_default()  # Any thread that sends a task must find this app.
