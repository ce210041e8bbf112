"""The real site, with one more page to measure it against."""

from tablekeep.settings import *  # noqa: F403
from tablekeep.settings import DATA_DIR

CELERY_TASK_DEFAULT_QUEUE = DATA_DIR.name  # A real site may share the Redis.
ROOT_URLCONF = "benchmarks.live.urls"
RATE_FACTOR = 1000  # Rates are still counted, so their cost is measured.
