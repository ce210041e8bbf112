from django.apps import AppConfig


class TestKinds(AppConfig):
    name = "tests.foundation.jobs"

    def ready(self):
        from foundation.jobs.types import JOB_TYPES
        from tests.foundation.jobs.kinds import Patient, Shout, Stubborn

        JOB_TYPES.add(Patient, Shout, Stubborn)
