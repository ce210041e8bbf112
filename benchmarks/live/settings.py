"""The real site, with rate limits that a benchmark does not reach."""

from tablekeep.settings import *  # noqa: F403
from tablekeep.settings import DATA_DIR

CELERY_TASK_DEFAULT_QUEUE = DATA_DIR.name  # A real site may share the Redis.
RATE_FACTOR = 1000  # Rates are still counted, so their cost is measured.
