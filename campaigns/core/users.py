import unicodedata
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models

from rules.text.words import normalized

USERNAME_MARKS = "._-'@+"
LONGEST_NAME = 60


def fold(username: str) -> str:
    """Normalises a name for comparison. SQLite ignores case for ASCII letters only."""
    return normalized("NFKC", normalized("NFKC", username).casefold())


def validate_username(username: str) -> None:
    # Unlike \w, this takes the combining marks that Hindi and Thai are written with.
    written = all(unicodedata.category(sign)[0] in "LMN" or sign in USERNAME_MARKS for sign in username)
    if not written or not any(sign.isalnum() for sign in username):
        raise ValidationError("Use letters or digits, in any script, with no spaces. You may add . _ - ' @ and +.")


class Users(UserManager["User"]):
    def named(self, username: str) -> models.QuerySet["User"]:
        return self.filter(folded_username=fold(username))

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()

    def administrators(self) -> models.QuerySet["User"]:
        return self.filter(is_superuser=True, is_active=True)


class User(AbstractUser):
    """`is_superuser` marks an administrator of the site. It gives no access to anyone's campaign."""

    username = models.CharField(max_length=LONGEST_NAME, unique=True, validators=[validate_username])
    folded_username = models.TextField(unique=True, editable=False)
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    time_zone = models.CharField(max_length=60, blank=True)
    wants_reminders = models.BooleanField(default=True)
    calendar_token = models.CharField(max_length=32, blank=True, db_index=True)

    objects: ClassVar[Users] = Users()

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_username = fold(self.username)
        self.name = self.name or self.username
        super().save(*args, **kwargs)

    @property
    def browser_id(self) -> str:
        """Identifies the user to the browser's drafts. The date guards against an id reused by a reinstalled site."""
        return f"{self.pk}-{self.date_joined.timestamp():.0f}"


class Site(models.Model):
    """The administrator's choices. There is at most one row."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    open_to_all = models.BooleanField(default=False)
    storage_megabytes = models.PositiveIntegerField(default=2048)  # for each campaign
    setup_token = models.CharField(max_length=64, blank=True)
    backs_up_nightly = models.BooleanField(default=True)
    backup_hour = models.PositiveSmallIntegerField(default=4)  # in UTC
    backup_folder = models.CharField(max_length=500, blank=True)
    backups_kept = models.PositiveSmallIntegerField(default=7)
    backup_night = models.DateTimeField(null=True)  # the latest night for which one was started
    backed_up_at = models.DateTimeField(null=True)
    backup_failed_at = models.DateTimeField(null=True)  # a success clears it
    backup_error = models.TextField(blank=True)

    @classmethod
    def current(cls) -> "Site":
        return cls.objects.first() or cls()

    @classmethod
    def record(cls, **facts: Any) -> None:
        cls.objects.update_or_create(id=1, defaults=facts)
