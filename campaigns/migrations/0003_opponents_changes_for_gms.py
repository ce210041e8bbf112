"""Takes the notices of changes to the opponents out of the players' log."""

from typing import Any

from django.db import migrations

from campaigns.houserules.notices import tells_of_opponents
from foundation.db.moving import model_named


def keep_for_gms(apps: Any, schema_editor: Any) -> None:
    events = apps.get_model("campaigns", "Event").objects
    notices = events.filter(kind="notice", audience="public").values_list("pk", "payload")
    for pk in [pk for pk, payload in notices.iterator() if tells_of_opponents(payload)]:
        events.filter(pk=pk).update(audience="secret")
        model_named(apps, "SearchTerm").objects.filter(source="log", row=pk, readers=0).update(readers=-1)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0002_saved_rulebooks")]

    operations = [migrations.RunPython(keep_for_gms, migrations.RunPython.noop)]
