"""The settings of servers that tests start: the real ones, with quick password hashing."""

from tablekeep.settings import *  # noqa: F403
from tablekeep.settings import CACHES, DATA_DIR

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Several runs of the tests may share one Redis.
CELERY_TASK_DEFAULT_QUEUE = CACHES["default"]["KEY_PREFIX"] = DATA_DIR.name
RATE_FACTOR = 1000  # One account here does the work of many.
