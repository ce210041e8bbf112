"""Looks for input that breaks a parser or makes it slow. See docs/extending.md."""

import argparse
import os
import random
import sys
import tempfile
import time
from pathlib import Path

import atheris
import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
PACKAGES = ["rules", "campaigns"]


def explore(target, seconds):
    """Coverage guides it. It stops at the first fault, and saves that input."""
    folder = Path(tempfile.mkdtemp(prefix="tablekeep-fuzzing-"))
    (corpus := folder / "corpus").mkdir()
    for number, sample in enumerate(target.samples):
        (corpus / str(number)).write_text(sample)
    escaped = ("".join(f"\\x{byte:02x}" for byte in scrap.encode()) for scrap in target.scraps)
    (folder / "scraps").write_text("".join(f'"{scrap}"\n' for scrap in escaped))
    flags = {"max_total_time": seconds, "timeout": 10, "max_len": 300, "len_control": 0, "dict": folder / "scraps"}
    arguments = [sys.argv[0], str(corpus), f"-artifact_prefix={folder}/", *(f"-{k}={v}" for k, v in flags.items())]
    atheris.Setup(arguments, lambda data: target.accepts(data.decode(errors="ignore")))
    atheris.Fuzz()


def stretch(target, seconds):
    """Coverage cannot see inside a regular expression, so this repeats a part of a sample up to the longest input."""
    chance, timed, end = random.Random(), [], time.process_time() + seconds
    while time.process_time() < end:
        sample = chance.choice(target.samples)
        start = chance.randrange(len(sample) + 1)
        stop = start + chance.randrange(8)
        scraps = "".join(chance.choices(target.scraps, k=chance.randint(1, 3)))
        before, part, after = sample[:start], chance.choice([sample[start:stop] or " ", scraps]), sample[stop:]
        timed.append((_seconds_at_length(target, before, part, after), before, part, after))
    print(f"{len(timed):,} inputs. The slowest:")
    for (spent, length), *parts in sorted(timed, reverse=True)[:8]:
        print(f"{spent:7.3f} s for {length:,} characters:", *map(repr, parts))


def _seconds_at_length(target, before, part, after):
    """It stops growing once the time is plainly linear, or so long that the full length might never end."""
    spent = 0
    for share in (256, 64, 16, 4, 1):
        earlier = spent
        text = before + part * ((target.longest // share - len(before + after)) // len(part)) + after
        began = time.process_time()
        try:
            target.accepts(text)
        except Exception as fault:
            fault.add_note(f"With {before!r}, then {part!r} repeated, then {after!r}")
            raise
        if (spent := time.process_time() - began) > 0.5 or (earlier > 0.002 and spent < 6 * earlier):
            break
    return spent, len(text)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("target", help="a function in tests/fuzzing/targets.py")
parser.add_argument("--seconds", type=int, default=60)
parser.add_argument("--stretch", action="store_true", help="look for slow input")
asked = parser.parse_args()
with atheris.instrument_imports(include=["nothing"] if asked.stretch else PACKAGES):
    django.setup()
    from tests.fuzzing.targets import TARGETS
(stretch if asked.stretch else explore)(TARGETS[asked.target], asked.seconds)
