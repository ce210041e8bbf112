"""What happens when a test outlasts pytest-timeout's limit: its process says where it was, and ends with its children.

With workers, the test fails and a new worker goes on. The plugin's own two ways fall short. An exception from a signal
is retried by Hypothesis and breaks Playwright for every later test, and a bare exit leaves servers running.
"""

import faulthandler
import os
import threading
import traceback
from contextlib import suppress

import greenlet
import psutil
import pytest
from pytest_timeout import Settings, is_debugging

TERMINAL, LIMIT = pytest.StashKey[int](), pytest.StashKey[Settings]()
GRACE_SECONDS = 10


def pytest_configure(config):
    config.stash[TERMINAL] = os.dup(2)  # Later, it is captured.


def pytest_timeout_set_timer(item, settings):
    item.stash[LIMIT] = settings
    timer = threading.Timer(settings.timeout, give_up, [item, greenlet.getcurrent()])
    timer.daemon = True
    timer.start()
    if not is_debugging():
        # No thread runs while C code holds the interpreter, as a runaway pattern does.
        faulthandler.dump_traceback_later(settings.timeout + GRACE_SECONDS, exit=True, file=item.config.stash[TERMINAL])

    def cancel():
        timer.cancel()
        faulthandler.cancel_dump_traceback_later()

    item.cancel_timeout = cancel
    return True


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_teardown(item):
    """The plugin stops the clock at a failure, which would leave the teardown without a limit."""
    if LIMIT in item.stash:
        item.cancel_timeout()
        pytest_timeout_set_timer(item, item.stash[LIMIT])


def give_up(item, test_greenlet):
    if is_debugging():
        return
    with open(item.config.stash[TERMINAL], "w", closefd=False) as terminal:
        running = os.environ.get("PYTEST_CURRENT_TEST", item.nodeid)
        print(f"\nTimeout: {running} took over {item.stash[LIMIT].timeout:g} seconds.", file=terminal)
        if frame := test_greenlet.gr_frame:  # It waits for Playwright, and so is on no thread's stack.
            traceback.print_stack(frame, limit=8, file=terminal)
        terminal.flush()
        faulthandler.dump_traceback(terminal)
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            child.kill()
    os._exit(1)
