import django.db.models.deletion
from django.db import migrations, models

import campaigns.log.journaled
import foundation.ids


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Character",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("deleted_at", models.DateTimeField(blank=True, null=True)),
                ("uid", foundation.ids.IdField(default=foundation.ids.random_id, max_length=12)),
                ("name", models.CharField(max_length=120)),
                (
                    "kind",
                    models.CharField(
                        choices=[("player", "Player character"), ("ready", "Ready-made"), ("npc", "NPC")],
                        default="player",
                        max_length=10,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[("active", "Active"), ("dead", "Dead"), ("retired", "Retired")],
                        default="active",
                        max_length=10,
                    ),
                ),
                ("stored_sheet", models.JSONField()),
                ("stored_secrets", models.JSONField(default=dict)),
                ("portrait", models.CharField(blank=True, max_length=40)),
                ("notes", models.TextField(blank=True)),
                ("gm_notes", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("unveiled_at", models.DateTimeField(null=True)),
                ("extra_in", models.CharField(blank=True, max_length=12)),
                ("figures_shown", models.BooleanField(default=False)),
                (
                    "borrower",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="borrowed",
                        to="campaigns.member",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="characters",
                        to="campaigns.member",
                    ),
                ),
            ],
            options={
                "ordering": ["created_at", "pk"],
                "abstract": False,
            },
            bases=(models.Model, campaigns.log.journaled.Journaled),
        ),
        migrations.CreateModel(
            name="Draft",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", foundation.ids.IdField(default=foundation.ids.random_id, max_length=12)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("open", "In progress"),
                            ("finished", "Finished"),
                            ("lost", "Lost in creation"),
                            ("discarded", "Discarded"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                ("stored_record", models.JSONField(default=dict)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("section", models.CharField(blank=True, max_length=120)),
                ("stored_story", models.JSONField(null=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
                (
                    "character",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="draft",
                        to="characters.character",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="drafts", to="campaigns.member"
                    ),
                ),
            ],
            options={
                "ordering": ["-created_at", "-pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Arrival",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", foundation.ids.IdField(default=foundation.ids.random_id, max_length=12)),
                ("name", models.CharField(max_length=120)),
                ("stored_file", models.JSONField()),
                ("declined", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.member"
                    ),
                ),
            ],
            options={
                "ordering": ["created_at", "pk"],
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("campaign", "uid"), name="characters_arrival_uid")],
            },
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.UniqueConstraint(fields=("campaign", "uid"), name="characters_character_uid"),
        ),
        migrations.AddConstraint(
            model_name="draft",
            constraint=models.UniqueConstraint(fields=("campaign", "uid"), name="characters_draft_uid"),
        ),
    ]
