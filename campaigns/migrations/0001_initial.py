import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import campaigns.core.users
import campaigns.log.journaled
import campaigns.members.models
import foundation.ids


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Campaign",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("deleted_at", models.DateTimeField(blank=True, null=True)),
                ("slug", models.SlugField(max_length=60, unique=True)),
                ("name", models.CharField(max_length=80)),
                ("blurb", models.TextField(blank=True, max_length=2000)),
                ("game_slug", models.SlugField()),
                ("setting", models.SlugField(blank=True)),
                ("look", models.SlugField(blank=True)),
                ("world_name", models.CharField(blank=True, max_length=80)),
                ("options", models.JSONField(blank=True, default=dict)),
                ("tables_stamp", models.CharField(blank=True, max_length=12)),
                ("allows_real_dice", models.BooleanField(default=False)),
                ("applies_damage", models.BooleanField(default=False)),
                ("clock", models.BigIntegerField(default=0)),
                ("clock_start", models.BigIntegerField(default=0)),
                ("clock_dated", models.BooleanField(default=False)),
                ("head", models.PositiveBigIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("archived_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Letter",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("to", models.JSONField()),
                ("subject", models.TextField()),
                ("body", models.TextField()),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("due_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Site",
            fields=[
                ("id", models.PositiveSmallIntegerField(default=1, primary_key=True, serialize=False)),
                ("open_to_all", models.BooleanField(default=False)),
                ("storage_megabytes", models.PositiveIntegerField(default=2048)),
                ("setup_token", models.CharField(blank=True, max_length=64)),
                ("backs_up_nightly", models.BooleanField(default=True)),
                ("backup_hour", models.PositiveSmallIntegerField(default=4)),
                ("backup_folder", models.CharField(blank=True, max_length=500)),
                ("backups_kept", models.PositiveSmallIntegerField(default=7)),
                ("backup_night", models.DateTimeField(null=True)),
                ("backed_up_at", models.DateTimeField(null=True)),
                ("backup_failed_at", models.DateTimeField(null=True)),
                ("backup_error", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="User",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                ("last_login", models.DateTimeField(blank=True, null=True, verbose_name="last login")),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                ("first_name", models.CharField(blank=True, max_length=150, verbose_name="first name")),
                ("last_name", models.CharField(blank=True, max_length=150, verbose_name="last name")),
                ("email", models.EmailField(blank=True, max_length=254, verbose_name="email address")),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                ("date_joined", models.DateTimeField(default=django.utils.timezone.now, verbose_name="date joined")),
                (
                    "username",
                    models.CharField(max_length=60, unique=True, validators=[campaigns.core.users.validate_username]),
                ),
                ("folded_username", models.TextField(editable=False, unique=True)),
                ("name", models.CharField(blank=True, max_length=60)),
                ("time_zone", models.CharField(blank=True, max_length=60)),
                ("wants_reminders", models.BooleanField(default=True)),
                ("calendar_token", models.CharField(blank=True, db_index=True, max_length=32)),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "verbose_name": "user",
                "verbose_name_plural": "users",
                "abstract": False,
            },
            managers=[
                ("objects", campaigns.core.users.Users()),
            ],
        ),
        migrations.CreateModel(
            name="ApiToken",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=60)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("ending", models.CharField(max_length=4)),
                ("read_only", models.BooleanField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("used_at", models.DateTimeField(null=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="api_tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-created_at"],
            },
        ),
        migrations.CreateModel(
            name="SearchIndex",
            fields=[
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="campaigns.campaign",
                    ),
                ),
                ("head", models.PositiveBigIntegerField(default=0)),
                ("stamp", models.CharField(max_length=12)),
                ("built", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="GameSession",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", foundation.ids.IdField(default=foundation.ids.random_id, max_length=12)),
                ("number", models.PositiveIntegerField()),
                ("title", models.CharField(blank=True, max_length=120)),
                ("started_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField(null=True)),
                ("clock", models.BigIntegerField(null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ["-started_at"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Evening",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", foundation.ids.IdField(default=foundation.ids.random_id, max_length=12)),
                ("zone", models.CharField(max_length=60)),
                ("minutes", models.PositiveSmallIntegerField()),
                ("place", models.CharField(blank=True, max_length=200)),
                ("title", models.CharField(blank=True, max_length=120)),
                ("starts_at", models.DateTimeField()),
                ("ends_at", models.DateTimeField()),
                ("cancelled", models.BooleanField(default=False)),
                ("dropped", models.BooleanField(default=False)),
                ("slot", models.DateField(null=True)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("revised_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("announced_for", models.DateTimeField(null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
                (
                    "session",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="evening",
                        to="campaigns.gamesession",
                    ),
                ),
            ],
            options={
                "ordering": ["starts_at", "pk"],
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="campaign",
            name="live_session",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="campaigns.gamesession",
            ),
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", foundation.ids.IdField(default=foundation.ids.random_id, max_length=12)),
                ("name", models.CharField(max_length=150)),
                (
                    "role",
                    models.CharField(
                        choices=[("gm", "GM"), ("player", "Player"), ("spectator", "Spectator")], max_length=10
                    ),
                ),
                ("preferences", models.JSONField(default=dict)),
                ("joined_at", models.DateTimeField(auto_now_add=True)),
                ("left_at", models.DateTimeField(null=True)),
                ("removed_at", models.DateTimeField(null=True)),
                ("visited_at", models.DateTimeField(null=True)),
                ("news_since", models.DateTimeField(null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["joined_at", "pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", foundation.ids.IdField(default=foundation.ids.random_id, max_length=12, unique=True)),
                ("kind", models.CharField(max_length=40)),
                ("role", models.CharField(blank=True, max_length=10)),
                ("key", models.CharField(blank=True, max_length=64)),
                ("arguments", models.JSONField(default=dict)),
                ("input_name", models.CharField(blank=True, max_length=255)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("slot", models.PositiveSmallIntegerField(null=True, unique=True)),
                ("claim", models.CharField(blank=True, max_length=12)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("heard_at", models.DateTimeField(null=True)),
                ("percent", models.PositiveSmallIntegerField(default=0)),
                ("step", models.CharField(blank=True, max_length=200)),
                ("notes", models.JSONField(default=dict)),
                ("result_name", models.CharField(blank=True, max_length=255)),
                ("error", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("finished_at", models.DateTimeField(null=True)),
                (
                    "owner",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="campaigns.member"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="gamesession",
            name="attendees",
            field=models.ManyToManyField(blank=True, related_name="attended", to="campaigns.member"),
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", foundation.ids.IdField(default=foundation.ids.random_id, max_length=12)),
                ("sequence", models.PositiveBigIntegerField()),
                ("step", models.PositiveBigIntegerField()),
                ("kind", models.CharField(max_length=30)),
                ("payload", models.JSONField()),
                ("listed", models.BooleanField()),
                (
                    "audience",
                    models.CharField(
                        choices=[
                            ("public", "Everyone"),
                            ("gm", "To the GM"),
                            ("blind", "Blind"),
                            ("private", "Private"),
                            ("secret", "GM only"),
                        ],
                        max_length=10,
                    ),
                ),
                ("topics", models.JSONField(default=list)),
                ("gm_topics", models.JSONField(default=list)),
                ("key", models.CharField(blank=True, max_length=64)),
                ("thread", models.CharField(blank=True, max_length=12)),
                ("undone", models.BooleanField(default=False)),
                ("revealed", models.BooleanField(default=False)),
                ("starred", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
                (
                    "session",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="events",
                        to="campaigns.gamesession",
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="campaigns.member",
                    ),
                ),
                (
                    "recipient",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="campaigns.member",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
            bases=(models.Model, campaigns.log.journaled.Journaled),
        ),
        migrations.CreateModel(
            name="Answer",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", foundation.ids.IdField(default=foundation.ids.random_id, max_length=12)),
                ("reply", models.CharField(choices=[("yes", "Yes"), ("maybe", "Maybe"), ("no", "No")], max_length=5)),
                ("given_for", models.DateTimeField()),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
                (
                    "evening",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to="campaigns.evening",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="answers", to="campaigns.member"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Note",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", foundation.ids.IdField(default=foundation.ids.random_id, max_length=12)),
                ("text", models.TextField()),
                ("private", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="campaigns.member"
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
                (
                    "session",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="notes",
                        to="campaigns.gamesession",
                    ),
                ),
            ],
            options={
                "ordering": ["created_at", "pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Page",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", foundation.ids.IdField(default=foundation.ids.random_id, max_length=12)),
                ("title", models.CharField(max_length=120)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("person", "Person"),
                            ("place", "Place"),
                            ("faction", "Faction"),
                            ("item", "Item"),
                            ("quest", "Quest"),
                            ("journal", "Journal"),
                            ("other", "Other"),
                        ],
                        default="other",
                        max_length=10,
                    ),
                ),
                ("done", models.BooleanField(default=False)),
                ("text", models.TextField(blank=True)),
                ("passages", models.JSONField(default=list)),
                ("tags", models.JSONField(default=list)),
                ("aliases", models.JSONField(default=list)),
                (
                    "audience",
                    models.CharField(
                        choices=[
                            ("gm", "GM only"),
                            ("chosen", "Chosen players"),
                            ("everyone", "Everyone"),
                            ("private", "Only me"),
                        ],
                        default="gm",
                        max_length=10,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("sort_key", models.CharField(max_length=200)),
                ("locked", models.BooleanField(default=False)),
                ("changed_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("gm_changed_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("deleted_at", models.DateTimeField(null=True)),
                ("spared", models.BooleanField(default=False)),
                ("staged_by", models.CharField(blank=True, max_length=12)),
                (
                    "author",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="campaigns.member"
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="PageLink",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", foundation.ids.IdField(default=foundation.ids.random_id, max_length=12)),
                ("key", models.CharField(max_length=200)),
                ("secret", models.BooleanField()),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
                (
                    "pinned",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="campaigns.page"
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="links", to="campaigns.page"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="PageName",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", foundation.ids.IdField(default=foundation.ids.random_id, max_length=12)),
                ("key", models.CharField(max_length=200)),
                (
                    "standing",
                    models.PositiveSmallIntegerField(
                        choices=[(0, "Uid"), (1, "Title"), (2, "Alias"), (3, "Former"), (4, "Former Secret")]
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
                (
                    "page",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="names", to="campaigns.page"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="PageReader",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", foundation.ids.IdField(default=foundation.ids.random_id, max_length=12)),
                ("added_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.member"
                    ),
                ),
                (
                    "page",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="readers", to="campaigns.page"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="PageRevision",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", foundation.ids.IdField(default=foundation.ids.random_id, max_length=12)),
                ("title", models.CharField(max_length=120)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("person", "Person"),
                            ("place", "Place"),
                            ("faction", "Faction"),
                            ("item", "Item"),
                            ("quest", "Quest"),
                            ("journal", "Journal"),
                            ("other", "Other"),
                        ],
                        default="other",
                        max_length=10,
                    ),
                ),
                ("done", models.BooleanField(default=False)),
                ("text", models.TextField(blank=True)),
                ("passages", models.JSONField(default=list)),
                ("tags", models.JSONField(default=list)),
                ("aliases", models.JSONField(default=list)),
                (
                    "audience",
                    models.CharField(
                        choices=[
                            ("gm", "GM only"),
                            ("chosen", "Chosen players"),
                            ("everyone", "Everyone"),
                            ("private", "Only me"),
                        ],
                        default="gm",
                        max_length=10,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("readers", models.JSONField(default=list)),
                ("digest", models.CharField(max_length=64)),
                ("gm_digest", models.CharField(max_length=64)),
                (
                    "author",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="campaigns.member"
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
                (
                    "page",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="revisions", to="campaigns.page"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="PageTag",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", foundation.ids.IdField(default=foundation.ids.random_id, max_length=12)),
                ("key", models.CharField(max_length=200)),
                ("name", models.CharField(max_length=120)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
                (
                    "page",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="tagged", to="campaigns.page"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Picture",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", foundation.ids.IdField(default=foundation.ids.random_id, max_length=12)),
                ("file", models.CharField(max_length=40)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
                (
                    "uploader",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="campaigns.member"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Handout",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", foundation.ids.IdField(default=foundation.ids.random_id, max_length=12)),
                ("title", models.CharField(max_length=120)),
                ("shown_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
                (
                    "page",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="handouts",
                        to="campaigns.page",
                    ),
                ),
                (
                    "picture",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="handouts",
                        to="campaigns.picture",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="PictureUse",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", foundation.ids.IdField(default=foundation.ids.random_id, max_length=12)),
                (
                    "place",
                    models.CharField(choices=[("open", "Open"), ("secret", "Secret"), ("past", "Past")], max_length=10),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
                (
                    "page",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="pictures", to="campaigns.page"
                    ),
                ),
                (
                    "picture",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="uses", to="campaigns.picture"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Presence",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("process", models.CharField(max_length=12)),
                ("until", models.DateTimeField()),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="presences", to="campaigns.member"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Recap",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", foundation.ids.IdField(default=foundation.ids.random_id, max_length=12)),
                ("text", models.TextField()),
                ("saved_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("published_at", models.DateTimeField(null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
                (
                    "session",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="recap", to="campaigns.gamesession"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Reminder",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", foundation.ids.IdField(default=foundation.ids.random_id, max_length=12)),
                ("sent_for", models.DateTimeField()),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
                (
                    "evening",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reminders",
                        to="campaigns.evening",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.member"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="SearchBacklog",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("source", models.CharField(max_length=12)),
                ("row", models.BigIntegerField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SearchTerm",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "source",
                        "row",
                        "in_title",
                        "text",
                        "readers",
                        "campaign",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("source", models.CharField(max_length=12)),
                ("row", models.BigIntegerField()),
                ("readers", models.BigIntegerField()),
                ("in_title", models.BooleanField()),
                ("text", models.BinaryField()),
                (
                    "campaign",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Series",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", foundation.ids.IdField(default=foundation.ids.random_id, max_length=12)),
                ("zone", models.CharField(max_length=60)),
                ("minutes", models.PositiveSmallIntegerField()),
                ("place", models.CharField(blank=True, max_length=200)),
                ("first", models.DateField()),
                ("time", models.TimeField()),
                (
                    "repeat",
                    models.CharField(
                        choices=[
                            ("weekly", "Every week, or every few weeks"),
                            ("monthly", "Monthly, such as the second Friday"),
                            ("month-end", "Monthly, such as the last Friday"),
                        ],
                        max_length=10,
                    ),
                ),
                ("weeks", models.PositiveSmallIntegerField(default=1)),
                ("until", models.DateField(null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="evening",
            name="series",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="evenings", to="campaigns.series"
            ),
        ),
        migrations.CreateModel(
            name="TableVersion",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", foundation.ids.IdField(default=foundation.ids.random_id, max_length=12)),
                ("table", models.SlugField(max_length=80)),
                ("current", models.BooleanField(default=True)),
                ("stored", models.JSONField()),
                ("summary", models.CharField(max_length=600)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="campaigns.member"
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Webhook",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("url", models.CharField(max_length=500)),
                ("rolls", models.BooleanField()),
                ("recaps", models.BooleanField()),
                ("reminders", models.BooleanField()),
                ("dead", models.BooleanField(default=False)),
                ("read_to", models.PositiveBigIntegerField()),
                ("not_before", models.DateTimeField(default=django.utils.timezone.now)),
                ("failures", models.PositiveSmallIntegerField(default=0)),
                ("tried_at", models.DateTimeField(null=True)),
                ("problem", models.CharField(blank=True, max_length=200)),
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Post",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.TextField()),
                (
                    "recap",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.recap"
                    ),
                ),
                (
                    "webhook",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="posts", to="campaigns.webhook"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("model", models.CharField(max_length=60)),
                ("subject", models.CharField(max_length=12)),
                ("path", models.CharField(max_length=400)),
                ("label", models.TextField()),
                ("before", models.JSONField(null=True)),
                ("after", models.JSONField(null=True)),
                ("counter", models.BooleanField()),
                ("position", models.PositiveIntegerField(null=True)),
                ("taken_back", models.BooleanField(default=False)),
                ("echo", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="changes", to="campaigns.event"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "indexes": [models.Index(fields=["campaign", "subject"], name="change_by_subject")],
            },
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", foundation.ids.IdField(default=foundation.ids.random_id, max_length=12)),
                (
                    "token",
                    models.CharField(default=campaigns.members.models.invitation_token, max_length=24, unique=True),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[("gm", "GM"), ("player", "Player"), ("spectator", "Spectator")], max_length=10
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("expires_at", models.DateTimeField()),
                ("revoked_at", models.DateTimeField(null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ["-created_at"],
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("campaign", "uid"), name="campaigns_invitation_uid")],
            },
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(fields=("campaign", "uid"), name="campaigns_member_uid"),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(fields=("campaign", "user"), name="one_seat_for_each_user"),
        ),
        migrations.AddConstraint(
            model_name="gamesession",
            constraint=models.UniqueConstraint(fields=("campaign", "uid"), name="campaigns_gamesession_uid"),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                condition=models.Q(("audience", "secret"), _negated=True),
                fields=["campaign", "sequence"],
                name="event_for_players",
            ),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["campaign", "key"], name="event_by_key"),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["campaign", "thread", "sequence"], name="event_by_thread"),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["session", "campaign", "sequence"], name="event_by_session"),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.UniqueConstraint(fields=("campaign", "uid"), name="campaigns_event_uid"),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.UniqueConstraint(fields=("campaign", "sequence"), name="events_in_one_order"),
        ),
        migrations.AddConstraint(
            model_name="answer",
            constraint=models.UniqueConstraint(fields=("campaign", "uid"), name="campaigns_answer_uid"),
        ),
        migrations.AddConstraint(
            model_name="answer",
            constraint=models.UniqueConstraint(fields=("evening", "member"), name="one_answer_each"),
        ),
        migrations.AddConstraint(
            model_name="note",
            constraint=models.UniqueConstraint(fields=("campaign", "uid"), name="campaigns_note_uid"),
        ),
        migrations.AddIndex(
            model_name="page",
            index=models.Index(fields=["campaign", "sort_key", "uid"], name="page_by_title"),
        ),
        migrations.AddIndex(
            model_name="page",
            index=models.Index(fields=["campaign", "kind", "sort_key", "uid"], name="page_by_kind"),
        ),
        migrations.AddIndex(
            model_name="page",
            index=models.Index(fields=["campaign", "changed_at"], name="page_by_change"),
        ),
        migrations.AddIndex(
            model_name="page",
            index=models.Index(fields=["campaign", "gm_changed_at"], name="page_by_gm_change"),
        ),
        migrations.AddConstraint(
            model_name="page",
            constraint=models.UniqueConstraint(fields=("campaign", "uid"), name="campaigns_page_uid"),
        ),
        migrations.AddIndex(
            model_name="pagelink",
            index=models.Index(fields=["campaign", "key"], name="page_link_by_key"),
        ),
        migrations.AddConstraint(
            model_name="pagelink",
            constraint=models.UniqueConstraint(fields=("campaign", "uid"), name="campaigns_pagelink_uid"),
        ),
        migrations.AddIndex(
            model_name="pagename",
            index=models.Index(fields=["campaign", "key"], name="page_name_by_key"),
        ),
        migrations.AddConstraint(
            model_name="pagename",
            constraint=models.UniqueConstraint(fields=("campaign", "uid"), name="campaigns_pagename_uid"),
        ),
        migrations.AddConstraint(
            model_name="pagereader",
            constraint=models.UniqueConstraint(fields=("campaign", "uid"), name="campaigns_pagereader_uid"),
        ),
        migrations.AddConstraint(
            model_name="pagerevision",
            constraint=models.UniqueConstraint(fields=("campaign", "uid"), name="campaigns_pagerevision_uid"),
        ),
        migrations.AddIndex(
            model_name="pagetag",
            index=models.Index(fields=["campaign", "key"], name="page_tag_by_key"),
        ),
        migrations.AddConstraint(
            model_name="pagetag",
            constraint=models.UniqueConstraint(fields=("campaign", "uid"), name="campaigns_pagetag_uid"),
        ),
        migrations.AddConstraint(
            model_name="picture",
            constraint=models.UniqueConstraint(fields=("campaign", "uid"), name="campaigns_picture_uid"),
        ),
        migrations.AddConstraint(
            model_name="handout",
            constraint=models.UniqueConstraint(fields=("campaign", "uid"), name="campaigns_handout_uid"),
        ),
        migrations.AddConstraint(
            model_name="pictureuse",
            constraint=models.UniqueConstraint(fields=("campaign", "uid"), name="campaigns_pictureuse_uid"),
        ),
        migrations.AddConstraint(
            model_name="presence",
            constraint=models.UniqueConstraint(fields=("process", "member"), name="present_once_for_each_process"),
        ),
        migrations.AddConstraint(
            model_name="recap",
            constraint=models.UniqueConstraint(fields=("campaign", "uid"), name="campaigns_recap_uid"),
        ),
        migrations.AddConstraint(
            model_name="reminder",
            constraint=models.UniqueConstraint(fields=("campaign", "uid"), name="campaigns_reminder_uid"),
        ),
        migrations.AddConstraint(
            model_name="reminder",
            constraint=models.UniqueConstraint(fields=("evening", "member"), name="one_reminder_each"),
        ),
        migrations.AddIndex(
            model_name="searchterm",
            index=models.Index(
                fields=["campaign", "source", "readers", "in_title", "text", "-row"], name="term_by_text"
            ),
        ),
        migrations.AddConstraint(
            model_name="series",
            constraint=models.UniqueConstraint(fields=("campaign", "uid"), name="campaigns_series_uid"),
        ),
        migrations.AddIndex(
            model_name="evening",
            index=models.Index(fields=["starts_at"], name="evening_by_start"),
        ),
        migrations.AddConstraint(
            model_name="evening",
            constraint=models.UniqueConstraint(fields=("campaign", "uid"), name="campaigns_evening_uid"),
        ),
        migrations.AddConstraint(
            model_name="tableversion",
            constraint=models.UniqueConstraint(fields=("campaign", "uid"), name="campaigns_tableversion_uid"),
        ),
        migrations.AddConstraint(
            model_name="tableversion",
            constraint=models.UniqueConstraint(
                condition=models.Q(("current", True)), fields=("campaign", "table"), name="one_current_table"
            ),
        ),
    ]
