"""Marks the results that wait to be applied, and lets GMs reach the private ones that have been revealed."""

from typing import Any

from django.db import migrations, models


def mark_pending(apps: Any, schema_editor: Any) -> None:
    events = apps.get_model("campaigns", "Event").objects
    results = events.filter(kind="played").values_list("pk", "payload").iterator()
    for pk in [pk for pk, payload in results if not all(each["applied"] for each in payload.get("consequences", ()))]:
        events.filter(pk=pk).update(pending=True)
    events.filter(pending=True, revealed=True, audience="private").update(audience="gm")


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0006_settle_members")]

    operations = [
        migrations.AddField(model_name="event", name="pending", field=models.BooleanField(default=False)),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(condition=models.Q(pending=True), fields=["campaign", "audience"], name="event_pending"),
        ),
        migrations.RunPython(mark_pending, migrations.RunPython.noop),
    ]
