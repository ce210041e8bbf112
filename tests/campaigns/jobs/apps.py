from django.apps import AppConfig


class TestKinds(AppConfig):
    name = "tests.campaigns.jobs"

    def ready(self):
        import tests.campaigns.jobs.kinds  # noqa: F401
