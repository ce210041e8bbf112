"""Webhooks come from the campaigns app, and take the columns of a queued row."""

from django.db import migrations, models

from foundation.db.moving import MoveModel


class Migration(migrations.Migration):
    dependencies = [("lore", "0001_initial")]
    operations = [
        MoveModel("campaigns", "Webhook"),
        migrations.RenameField("webhook", "not_before", "due_at"),
        migrations.AddField("webhook", "claim", models.CharField(blank=True, max_length=12)),
        MoveModel("campaigns", "Post"),
        migrations.RenameModel("Post", "WebhookPost"),
    ]
