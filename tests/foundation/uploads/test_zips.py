import random
import struct
from contextlib import suppress
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile, ZipInfo

import pytest

from foundation.uploads.zips import SafeZip
from rules.refusal import Refusal


def zipped(files, method=ZIP_DEFLATED):
    with ZipFile(packed := BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def unpacked(packed):
    with SafeZip(BytesIO(packed), most_bytes=1000, most_files=3) as files:
        return {name: files.read(name, most_bytes=500) for name in files}


def understating(packed):
    size = packed.index(b"PK\x01\x02") + 24
    return packed[:size] + struct.pack("<I", 10) + packed[size + 4 :]


def test_names_are_the_same_whichever_program_made_the_zip():
    packed = zipped({"notes/": "", "notes\\Zoë.md": "one", "./two..md": "two"})
    assert unpacked(packed) == {"notes/Zoë.md": b"one", "two..md": b"two"}


@pytest.mark.parametrize(
    ("packed", "cause"),
    [
        (b"", "not a zip"),
        (b"%PDF-1.7", "not a zip"),
        (zipped({"a": "text"})[:-30], "cut short"),
        *((zipped({name: ""}), "leaves its folder") for name in ("../a", "a/../../b", "/a", "C:/a", "a\\..\\..\\b")),
        (zipped({"a": bytes(1001)}), "the limit is 1000"),
        (zipped({"a": bytes(501)}), "limit of 500"),
        (understating(zipped({"a": bytes(100_000)})), "damaged"),
        (zipped(dict.fromkeys("abcd", "")), "holds 4 files"),
        (zipped({"a/b": "", "a\\b": ""}), "two files called"),
        (zipped({"a": ""}, ZIP_BZIP2), "unusual method"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_zip_is_refused_with_the_cause(packed, cause):
    with pytest.raises(Refusal, match=cause):
        unpacked(packed)


def test_any_damage_gives_a_refusal_or_the_true_contents():
    chance, whole = random.Random(1), zipped({"Zoë": "text " * 50})
    for _ in range(2000):
        damaged = bytearray(whole)
        damaged[chance.randrange(len(whole))] = chance.randrange(256)
        with suppress(Refusal):
            assert set(unpacked(bytes(damaged)).values()) <= {b"text " * 50}


def test_a_name_from_macos_keeps_its_accents():
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        entry = ZipInfo("Zo??.md")
        entry.create_system = 3
        archive.writestr(entry, "Hi.")
    unflagged = BytesIO(packed.getvalue().replace(b"Zo??", "Zoë".encode()))
    with SafeZip(unflagged, most_bytes=10, most_files=1) as archive:
        assert archive.read("Zoë.md", most_bytes=10) == b"Hi."


def test_a_name_in_a_local_code_page_is_refused_by_name():
    packed = zipped({"Zo?.md": "Hi."}).replace(b"Zo?", "Zoë".encode("cp850"))
    with pytest.raises(Refusal, match=r"not in UTF-8: “Zo.\.md”"):
        unpacked(packed)
