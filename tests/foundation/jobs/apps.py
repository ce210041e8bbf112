from django.apps import AppConfig


class TestKinds(AppConfig):
    name = "tests.foundation.jobs"

    def ready(self):
        import tests.foundation.jobs.kinds  # noqa: F401
