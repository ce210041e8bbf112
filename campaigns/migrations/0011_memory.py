from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0010_stage"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="clock_alarm",
            field=models.BigIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="campaign",
            name="dials",
            field=models.JSONField(blank=True, default=list, editable=False),
        ),
    ]
