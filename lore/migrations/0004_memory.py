import django.db.models.deletion
from django.db import migrations, models

import foundation.ids


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0011_memory"),
        ("characters", "0002_bestiary"),
        ("lore", "0003_reveals"),
    ]

    operations = [
        migrations.AddField(
            model_name="page",
            name="picture",
            field=foundation.ids.IdField(blank=True, max_length=12),
        ),
        migrations.AddField(
            model_name="page",
            name="secret_picture",
            field=foundation.ids.IdField(blank=True, max_length=12),
        ),
        migrations.AddField(
            model_name="page",
            name="secret_status",
            field=models.CharField(
                blank=True, choices=[("alive", "Alive"), ("dead", "Dead"), ("missing", "Missing")], max_length=10
            ),
        ),
        migrations.AddField(
            model_name="page",
            name="status",
            field=models.CharField(
                blank=True, choices=[("alive", "Alive"), ("dead", "Dead"), ("missing", "Missing")], max_length=10
            ),
        ),
        migrations.AlterField(
            model_name="pictureuse",
            name="place",
            field=models.CharField(
                choices=[
                    ("open", "Open"),
                    ("secret", "Secret"),
                    ("past", "Past"),
                    ("face", "Face"),
                    ("secretface", "Secret Face"),
                ],
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="Join",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", foundation.ids.IdField(default=foundation.ids.random_id, max_length=12)),
                ("known_as", models.CharField(blank=True, max_length=120)),
                ("before_death", models.JSONField(default=list)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
                (
                    "character",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="join", to="characters.character"
                    ),
                ),
                (
                    "page",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="join", to="lore.page"
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("campaign", "uid"), name="lore_join_uid")],
            },
        ),
    ]
