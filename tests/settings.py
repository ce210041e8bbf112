import atexit
import os
import shutil
import tempfile

os.environ["TABLEKEEP_DATA"] = tempfile.mkdtemp(prefix="tablekeep-tests-")
os.environ["TABLEKEEP_SECRET_KEY"] = "only-for-tests"
for name in ("TABLEKEEP_URL", "TABLEKEEP_DEBUG", "TABLEKEEP_PRIVATE_WEBHOOKS", "EMAIL_URL"):
    os.environ.pop(name, None)
atexit.register(shutil.rmtree, os.environ["TABLEKEEP_DATA"], ignore_errors=True)

from tests.server_settings import *  # noqa: E402, F403
from tests.server_settings import DATA_DIR, DATABASES, INSTALLED_APPS, STORAGES  # noqa: E402

INSTALLED_APPS = [*INSTALLED_APPS, "tests.foundation.jobs.apps.TestKinds"]
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
WHITENOISE_AUTOREFRESH = True
CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}  # Tests may clear it.
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that a real server can share it.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
