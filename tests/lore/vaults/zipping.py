"""Zips of notes, brought in and taken out through the pages."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.files.uploadedfile import SimpleUploadedFile

from lore.models import Page
from tests.support.jobs import run_jobs
from tests.support.table import Seated


def a_zip(files):
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return SimpleUploadedFile("vault.zip", packed.getvalue())


def preview(gm, files):
    assert Seated(gm).post("notes_import", upload=a_zip(files)).status_code == 200
    return run_jobs()


def warnings_of(job):
    return {path: warnings for path, warnings, _ in job.notes["warned"]["rows"]}


def bring_in(gm, files, **choices):
    """The GM's pages afterwards, by title."""
    Seated(gm).post("notes_confirm", preview(gm, files).uid, **choices)
    job = run_jobs()
    assert job.state == "done", job.error
    return {page.title: page for page in Page.objects.visible_to(gm).order_by("pk")}


def take_out(member):
    Seated(member).post("notes_export")
    with ZipFile(run_jobs().result_path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
