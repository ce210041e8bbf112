"""Django finds an app's models here; each is defined beside its topic."""

from foundation.jobs.models import Job
from foundation.mail.models import OutgoingMail

__all__ = ["Job", "OutgoingMail"]
