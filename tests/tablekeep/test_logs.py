import logging

import pytest

from tablekeep.logs import Discreet


@pytest.mark.parametrize(
    ("said", "logged"),
    [
        ("Cannot reach redis://:hush@redis/0", "Cannot reach redis://[hidden]@redis/0"),
        ("Bad URL 'https://chat.example/api/webhooks/1/hush'", "Bad URL 'https://chat.example/[hidden]'"),
        ("Not unique\nDETAIL:  Key (token)=(hush) already exists.", "Not unique\nDETAIL: [hidden]"),
        ("Refused p@ss-word, or p%40ss-word", "Refused [hidden], or [hidden]"),
        ("No data at https://games.example.org/", "No data at https://games.example.org/"),
    ],
)
def test_a_traceback_keeps_its_meaning_and_loses_its_secrets(said, logged):
    record = logging.makeLogRecord({"msg": "It failed.", "exc_info": (OSError, OSError(said), None)})
    assert Discreet([None, "", "a", "p%40ss-word"]).format(record).endswith(f"It failed.\nOSError: {logged}")
