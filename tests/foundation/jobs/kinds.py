"""Kinds of job for tests. `settings.py` gives them to real workers."""

import os
import threading
import time

from django.contrib.auth.models import Group

from campaigns.jobs import MemberJob
from foundation.jobs.types import JobType
from foundation.models import Job
from rules.refusal import Refusal


class Shout(MemberJob):
    name = "shout"
    title = "Shouting"

    def run(self):
        text = self.job.input_path.read_text()
        self.result("loud.txt").write_text(text.upper())
        if not text:
            raise Refusal("The file is empty.")


class Patient(JobType):
    """It runs until its notes say that it may go."""

    name = "patient"
    title = "Waiting"

    def run(self):
        self.progress(1, 2, "Halfway")
        while not Job.objects.filter(pk=self.job.pk, notes__released=True).exists():
            time.sleep(0.1)


class Stubborn(JobType):
    """Its first attempt leaves half of something, and hangs."""

    name = "stubborn"
    title = "Taking its time"

    def run(self):
        Group.objects.create(name=f"attempt {self.job.failures + 1}")
        self.note(group=f"attempt {self.job.failures + 1}", pid=os.getpid())
        self.progress(1, 2, "Halfway")
        if not self.job.failures:
            threading.Event().wait(60)

    def clean_up(self):
        Group.objects.filter(name=self.job.notes.get("group")).delete()
