from django.db import migrations, models

import campaigns.core.campaigns


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0008_secret_tags_and_aliases"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="stamps",
            field=models.JSONField(default=campaigns.core.campaigns.first_stamps, editable=False),
        ),
    ]
