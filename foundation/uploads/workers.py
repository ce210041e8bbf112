"""Pictures are decoded in other processes, so that a decoder's crash or memory use cannot harm the site."""

import atexit
import logging
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Iterable
from contextlib import suppress

import psutil

from foundation.uploads.orders import NOT_A_PICTURE, BadPicture, Cut, Order, TooHungry, VetTiles
from rules.refusal import Refusal

MOST_MEMORY = 295 * 10**6  # for a whole worker; catches a file whose header understates its size
MOST_IDLE_MEMORY = 60 * 10**6
TIME_LIMIT_SECONDS = 60
TILES_TIME_LIMIT_SECONDS = 180
LONGEST_WAIT_SECONDS = 30
IDLE_SECONDS = 20  # An idle worker is kept this long, to save starting another.
WATCH_SECONDS = 0.005

TOO_HUNGRY = "That picture needs more than the limit of 300 MB of memory. Scale it down, or save it as a plain JPEG."
TOO_SLOW = "That picture took too long to read. Scale it down, or save it as a plain JPEG."
BUSY = "The server is busy with other pictures. Try again in a minute."
CANNOT_START = "The server cannot read pictures at the moment. Its log tells the administrator why."

# Without this, glibc keeps large blocks that have been freed, and each step's peak adds to the last's.
ALLOCATOR = {"MALLOC_MMAP_THRESHOLD_": "262144", "MALLOC_ARENA_MAX": "2"}
BROKEN_PIPE = (OSError, EOFError, pickle.UnpicklingError)

logger = logging.getLogger(__name__)


class Worker:
    def __init__(self) -> None:
        command = [sys.executable, "-P", "-m", "foundation.uploads.redrawing"]
        environment = os.environ | ALLOCATOR | {"PYTHONPATH": os.pathsep.join(sys.path)}
        self._child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)
        assert self._child.stdin
        assert self._child.stdout
        self._orders, self._answers = self._child.stdin, self._child.stdout
        self._failure = NOT_A_PICTURE  # what to say if it dies
        try:
            # The worker sends its own pid, because on Windows our child is only a launcher.
            self._process = psutil.Process(pickle.load(self._answers))
        except BaseException:
            self.stop()
            raise

    def ask(self, order: Order, chunks: Iterable[bytes]) -> bytes | Refusal:
        seconds = TILES_TIME_LIMIT_SECONDS if isinstance(order, Cut | VetTiles) else TIME_LIMIT_SECONDS
        answered = threading.Event()
        watcher = threading.Thread(target=self._watch, args=[answered, seconds], daemon=True)
        watcher.start()
        try:
            self._send(order, chunks)
            answer: bytes | Refusal = pickle.load(self._answers)
        except BROKEN_PIPE:
            self.stop()
            logger.warning("A picture worker ended with status %s: %s", self._child.returncode, self._failure)
            return (TooHungry if self._failure == TOO_HUNGRY else BadPicture)(self._failure)
        finally:
            answered.set()
            watcher.join()
        return answer

    def _send(self, order: Order, chunks: Iterable[bytes]) -> None:
        pickle.dump(order, self._orders)
        for chunk in chunks:
            pickle.dump(chunk, self._orders)
        pickle.dump(None, self._orders)
        self._orders.flush()

    def _watch(self, answered: threading.Event, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while not answered.wait(WATCH_SECONDS):
            if (late := time.monotonic() > deadline) or self._memory() > MOST_MEMORY:
                self._failure = TOO_SLOW if late else TOO_HUNGRY
                self._child.kill()
                self._child.wait()
                return

    def _memory(self) -> int:
        try:
            return self._process.memory_info().rss
        except psutil.Error:
            return 0

    @property
    def is_fit(self) -> bool:
        return self._child.poll() is None and self._memory() <= MOST_IDLE_MEMORY

    def stop(self) -> None:
        self._child.kill()
        self._child.wait()
        self._answers.close()
        with suppress(OSError):  # Closing flushes the buffer, and the pipe may be broken.
            self._orders.close()


class Workers:
    """A pool of workers, each taking one picture at a time. They start when needed, and stop when idle."""

    def __init__(self, most: int) -> None:
        self._places = threading.BoundedSemaphore(most)
        self._lock = threading.Lock()
        self._idle: dict[Worker, threading.Timer] = {}
        atexit.register(self.stop)

    def ask(self, order: Order, chunks: Iterable[bytes]) -> bytes:
        if not self._places.acquire(timeout=LONGEST_WAIT_SECONDS):
            raise Refusal(BUSY)
        try:
            answer = self._ask(self._take(), order, chunks)
        finally:
            self._places.release()
        if isinstance(answer, Refusal):
            raise answer
        return answer

    def stop(self) -> None:
        for worker in list(self._idle):
            self._retire(worker)

    def _ask(self, worker: Worker, order: Order, chunks: Iterable[bytes]) -> bytes | Refusal:
        try:
            answer = worker.ask(order, chunks)
        except BaseException:
            worker.stop()
            raise
        if worker.is_fit:
            self._rest(worker)
        else:
            worker.stop()
        return answer

    def _take(self) -> Worker:
        with self._lock:
            while self._idle:
                worker, timer = self._idle.popitem()
                timer.cancel()
                if worker.is_fit:
                    return worker
                worker.stop()
        try:
            return Worker()
        except (*BROKEN_PIPE, psutil.Error):
            logger.exception("A picture worker could not start")
            raise Refusal(CANNOT_START) from None

    def _rest(self, worker: Worker) -> None:
        timer = threading.Timer(IDLE_SECONDS, self._retire, [worker])
        timer.daemon = True
        with self._lock:
            self._idle[worker] = timer
            timer.start()

    def _retire(self, worker: Worker) -> None:
        with self._lock:
            if timer := self._idle.pop(worker, None):
                timer.cancel()
                worker.stop()
