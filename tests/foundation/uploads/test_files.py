import os
from pathlib import Path

import pytest
from django.core.files.storage import default_storage

from campaigns.pictures import files
from lore.wiki.models import Handout, Picture
from tests.lore.wiki.pages import a_picture_file
from tests.support.table import Seated


def stored_for(campaign):
    return default_storage.listdir(campaign.slug)[1]


def test_a_picture_and_the_folders_that_name_it_are_flushed_before_it_is_acknowledged(campaign, monkeypatch):
    flushed = {}
    monkeypatch.setattr(os, "fsync", lambda file: flushed.update({os.fstat(file).st_ino: os.fstat(file).st_size}))
    path = Path(default_storage.path(f"{campaign.slug}/{files.store(campaign, b'face')}"))
    assert flushed[path.stat().st_ino] == len(b"face")
    assert {folder.stat().st_ino for folder in path.parents[:3]} <= flushed.keys()


def test_a_picture_that_cannot_be_flushed_is_not_kept(campaign, monkeypatch):
    def fail(_):
        raise OSError("The disk has failed")

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(OSError, match="has failed"):
        files.store(campaign, b"face")
    assert stored_for(campaign) == []


def test_an_upload_that_is_sent_twice_makes_one_picture(gm):
    def upload(key):
        return Seated(gm).post("wiki_upload", picture=a_picture_file(), key=key).json()["source"]

    assert upload("one-form-key") == upload("one-form-key") != upload("another-key")
    assert Picture.objects.count() == len(stored_for(gm.campaign)) == 2


def test_a_handout_that_is_sent_twice_keeps_one_picture(gm):
    for _ in range(2):
        assert Seated(gm).post("handout_new", picture=a_picture_file(), key="one-form-key").status_code == 204
    assert Handout.objects.count() == Picture.objects.count() == len(stored_for(gm.campaign)) == 1
