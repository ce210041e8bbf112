from django.apps import AppConfig
from django.contrib.auth.signals import user_login_failed

from tablekeep.logs import log_failed_sign_in


class TablekeepConfig(AppConfig):
    name = "tablekeep"

    def ready(self) -> None:
        import tablekeep.archive.jobs
        import tablekeep.backups.routine
        import tablekeep.celery
        import tablekeep.personal.download  # noqa: F401

        user_login_failed.connect(log_failed_sign_in)
