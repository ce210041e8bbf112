"""The real site, of whichever commit is on the path, with a meter inside."""

from benchmarks.round import meter
from tests.server_settings import *  # noqa: F403
from tests.server_settings import DATA_DIR

meter.install(DATA_DIR)
