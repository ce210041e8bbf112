import asyncio
import threading
import time

import pytest

from tablekeep.serving.workers import Workers


def test_the_thread_that_finished_last_works_next():
    async def scene():
        workers = Workers(3, "test")
        return {await workers.run(threading.get_ident) for _ in range(5)}

    assert len(asyncio.run(scene())) == 1


def test_a_thread_outlives_a_fault_and_a_caller_who_has_left():
    async def scene():
        workers, released = Workers(1, "test"), threading.Event()
        with pytest.raises(ZeroDivisionError):
            await workers.run(lambda: 1 / 0)
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(workers.run(released.wait), 0.01)
        released.set()
        return await workers.run(lambda: "done")

    assert asyncio.run(scene()) == "done"


def test_closing_waits_for_a_job_that_has_begun():
    async def scene():
        workers, finished = Workers(2, "test"), []
        running = asyncio.create_task(workers.run(lambda: finished.append(time.sleep(0.05))))
        await asyncio.sleep(0)
        workers.close()
        assert finished
        await running

    asyncio.run(scene())
