"""Jobs and mail come from the campaigns app, and take the columns of a queued row."""

from typing import Any

from django.db import migrations, models
from django.utils import timezone

from foundation.db.moving import MoveModel


def keep_seats(apps: Any, schema_editor: Any) -> None:
    for job in apps.get_model("foundation", "Job").objects.all():
        if job.role:
            job.arguments |= {"member": job.member_id, "role": job.role}
        job.failures = max(0, job.failures - (job.state != "waiting"))  # It counted attempts, the latest too.
        job.save()


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0008_secret_tags_and_aliases")]
    operations = [
        MoveModel("campaigns", "Job"),
        migrations.RenameField("job", "attempts", "failures"),
        migrations.RemoveField("job", "heard_at"),
        migrations.AddField("job", "due_at", models.DateTimeField(default=timezone.now)),
        MoveModel("campaigns", "Letter"),
        migrations.RenameModel("Letter", "OutgoingMail"),
        migrations.RenameField("outgoingmail", "attempts", "failures"),
        migrations.AddField("outgoingmail", "claim", models.CharField(blank=True, max_length=12)),
        migrations.RunPython(keep_seats),
    ]
