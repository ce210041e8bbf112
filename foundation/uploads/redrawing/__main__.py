"""Answers orders until its input ends: a pickled order and a file's chunks in, a pickled picture or `Refusal` out."""

import logging
import os
import pickle
import signal
import sys
import warnings
from contextlib import suppress

import pyvips

from foundation.uploads.orders import NOT_A_PICTURE, BadPicture, Order
from foundation.uploads.redrawing.decoding import prepare_decoders
from foundation.uploads.redrawing.drawing import carry_out
from rules.refusal import Refusal


def answer(order: Order) -> bytes | Refusal:
    # The file is handed over by `pop`, so that its memory is freed before the encoder runs.
    files = [received()]
    try:
        return carry_out(order, files.pop)
    except Refusal as refusal:
        return type(refusal)(refusal.message)  # A new one, since the traceback holds the pixels.
    except Exception:  # The decoders raise many kinds of error for a bad file.
        return BadPicture(NOT_A_PICTURE)


def received() -> bytes:
    return b"".join(iter(lambda: pickle.load(sys.stdin.buffer), None))


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which then stops this.
    if sys.platform != "win32":
        os.nice(5)  # Requests get the CPU first.
    logging.disable()  # Bad files should not fill the site's log.
    warnings.simplefilter("ignore")
    pyvips.cache_set_max(0)
    pyvips.concurrency_set(1)  # Each further thread holds rows of its own.
    prepare_decoders()
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a decoder prints must not get among the answers.
    pickle.dump(os.getpid(), answers)
    while True:
        answers.flush()
        pickle.dump(answer(pickle.load(sys.stdin.buffer)), answers)


if __name__ == "__main__":
    with suppress(EOFError, BrokenPipeError):
        main()
