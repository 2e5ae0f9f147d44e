import django.contrib.auth.models
import django.contrib.auth.validators
import django.core.validators
import django.db.models.deletion
import django.db.models.expressions
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import roleplay.models.contributors
import roleplay.models.imports
import roleplay.models.members


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="AdminInvitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("token", models.CharField(max_length=64)),
            ],
        ),
        migrations.CreateModel(
            name="Character",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(unique=True, verbose_name="address")),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "language",
                    models.CharField(
                        choices=[("ja", "Japanese"), ("en", "English"), ("zh", "Chinese")],
                        default="ja",
                        max_length=2,
                        verbose_name="language",
                    ),
                ),
                ("description", models.TextField(blank=True, verbose_name="description")),
                ("way_of_speaking", models.TextField(blank=True)),
                ("relations", models.TextField(blank=True)),
                (
                    "colour",
                    models.CharField(
                        default="#c72a5d",
                        max_length=7,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A#[0-9a-fA-F]{6}\\Z", "Write a colour as #rrggbb."
                            )
                        ],
                    ),
                ),
                ("portrait", models.FileField(blank=True, upload_to="portraits")),
                ("emotion_portraits", models.JSONField(blank=True, default=dict)),
                ("unsure_reply", models.TextField(blank=True)),
                (
                    "visibility",
                    models.CharField(
                        choices=[
                            ("public", "Public"),
                            ("invite_only", "Invite Only"),
                            ("paused", "Paused"),
                        ],
                        default="public",
                        max_length=16,
                    ),
                ),
                ("changes", models.PositiveBigIntegerField(default=0, editable=False)),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
            ],
        ),
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        error_messages={"unique": "A user with that username already exists."},
                        help_text="Required. 150 characters or fewer. Letters, digits and @/./+/-/_ only.",
                        max_length=150,
                        unique=True,
                        validators=[django.contrib.auth.validators.UnicodeUsernameValidator()],
                        verbose_name="username",
                    ),
                ),
                (
                    "first_name",
                    models.CharField(blank=True, max_length=150, verbose_name="first name"),
                ),
                (
                    "last_name",
                    models.CharField(blank=True, max_length=150, verbose_name="last name"),
                ),
                (
                    "email",
                    models.EmailField(blank=True, max_length=254, verbose_name="email address"),
                ),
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
                (
                    "date_joined",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="date joined"
                    ),
                ),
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
                ("objects", django.contrib.auth.models.UserManager()),
            ],
        ),
        migrations.CreateModel(
            name="Import",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("published_change", models.PositiveBigIntegerField(null=True)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="imports",
                        to="roleplay.character",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Answer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("imported_author", models.CharField(blank=True, max_length=150)),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("fan", "Fan"),
                            ("import", "Import"),
                            ("demo", "Demo"),
                            ("ready", "Ready"),
                        ],
                        default="fan",
                        max_length=8,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("visible", "Visible"),
                            ("removed", "Removed"),
                            ("deleted", "Deleted"),
                        ],
                        default="visible",
                        max_length=8,
                    ),
                ),
                ("terms_version", models.PositiveIntegerField(null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("edited_at", models.DateTimeField(null=True)),
                ("hidden_at", models.DateTimeField(null=True)),
                ("published_change", models.PositiveBigIntegerField(null=True)),
                ("is_approved", models.BooleanField(default=True)),
                ("is_approved_by_likes", models.BooleanField(default=False)),
                ("times_said", models.PositiveIntegerField(default=0)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="%(class)ss",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="roleplay.character",
                    ),
                ),
                (
                    "imported_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="roleplay.import",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="InviteLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=roleplay.models.members.new_invite_token, max_length=24, unique=True
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=80)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invite_links",
                        to="roleplay.character",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Question",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("imported_author", models.CharField(blank=True, max_length=150)),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("fan", "Fan"),
                            ("import", "Import"),
                            ("demo", "Demo"),
                            ("ready", "Ready"),
                        ],
                        default="fan",
                        max_length=8,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("visible", "Visible"),
                            ("removed", "Removed"),
                            ("deleted", "Deleted"),
                        ],
                        default="visible",
                        max_length=8,
                    ),
                ),
                ("terms_version", models.PositiveIntegerField(null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("edited_at", models.DateTimeField(null=True)),
                ("hidden_at", models.DateTimeField(null=True)),
                ("text", models.TextField()),
                ("key", models.BigIntegerField()),
                ("is_follow_up", models.BooleanField(default=False)),
                ("is_published", models.BooleanField(default=True)),
                ("is_erased", models.BooleanField(default=False)),
                ("answer_count", models.PositiveIntegerField(default=0)),
                (
                    "predicted_emotion",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("neutrality", "Neutral"),
                            ("happiness", "Happy"),
                            ("sadness", "Sad"),
                            ("disgust", "Disgusted"),
                            ("surprise", "Surprised"),
                            ("anger", "Angry"),
                        ],
                        max_length=10,
                    ),
                ),
                ("times_asked", models.PositiveIntegerField(default=1)),
                ("bot_weakness", models.FloatField(default=1)),
                (
                    "priority",
                    models.GeneratedField(
                        db_persist=True,
                        expression=django.db.models.expressions.CombinedExpression(
                            django.db.models.expressions.CombinedExpression(
                                models.F("bot_weakness"), "+", models.Value(0.1)
                            ),
                            "*",
                            django.db.models.expressions.CombinedExpression(
                                models.F("times_asked"), "+", models.Value(1)
                            ),
                        ),
                        output_field=models.FloatField(),
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="%(class)ss",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="roleplay.character",
                    ),
                ),
                (
                    "imported_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="roleplay.import",
                    ),
                ),
                (
                    "official_answer",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="roleplay.answer",
                    ),
                ),
                (
                    "parent",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="follow_ups",
                        to="roleplay.answer",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Notification",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("answered", "Answered"),
                            ("liked", "Liked"),
                            ("followed_up", "Followed Up"),
                        ],
                        max_length=12,
                    ),
                ),
                ("is_read", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "answer",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="roleplay.answer",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notifications",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "question",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="roleplay.question",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LogEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "deed",
                    models.CharField(
                        choices=[
                            ("approve", "Approved"),
                            ("hide", "Hid"),
                            ("restore", "Restored"),
                            ("dismiss", "Dismissed reports"),
                            ("pin", "Pinned"),
                            ("unpin", "Unpinned"),
                            ("ban", "Banned"),
                            ("unban", "Lifted a ban"),
                            ("establish", "Made established"),
                            ("demote", "Made a newcomer again"),
                            ("role", "Gave a role"),
                            ("remove_member", "Removed a member"),
                            ("invite", "Made an invite link"),
                            ("revoke", "Revoked an invite link"),
                            ("visibility", "Changed who can enter"),
                            ("rules", "Changed the rules for newcomers"),
                            ("blocked_words", "Changed the blocked words"),
                            ("terms", "Published terms"),
                            ("reset_password", "Made a password reset link"),
                        ],
                        max_length=16,
                    ),
                ),
                ("detail", models.CharField(blank=True, max_length=200)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "actor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "answer",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="roleplay.answer",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="log",
                        to="roleplay.character",
                    ),
                ),
                (
                    "fan",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "question",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="roleplay.question",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Asker",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "question",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="askers",
                        to="roleplay.question",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="answer",
            name="question",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="answers",
                to="roleplay.question",
            ),
        ),
        migrations.CreateModel(
            name="Release",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField(null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("sizes", models.JSONField(default=dict)),
                ("checksums", models.JSONField(default=dict)),
                ("sha256", models.CharField(blank=True, max_length=64)),
                ("card", models.TextField(blank=True)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="releases",
                        to="roleplay.character",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("abuse", "Abusive or offensive"),
                            ("spam", "Spam"),
                            ("privacy", "Personal information"),
                            ("out_of_character", "Out of character"),
                            ("other", "Something else"),
                        ],
                        max_length=16,
                    ),
                ),
                ("note", models.TextField(blank=True)),
                ("is_open", models.BooleanField(default=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "answer",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="roleplay.answer",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="roleplay.character",
                    ),
                ),
                (
                    "question",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="roleplay.question",
                    ),
                ),
                (
                    "reporter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                (
                    "emotion",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("neutrality", "Neutral"),
                            ("happiness", "Happy"),
                            ("sadness", "Sad"),
                            ("disgust", "Disgusted"),
                            ("surprise", "Surprised"),
                            ("anger", "Angry"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "predicted_emotion",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("neutrality", "Neutral"),
                            ("happiness", "Happy"),
                            ("sadness", "Sad"),
                            ("disgust", "Disgusted"),
                            ("surprise", "Surprised"),
                            ("anger", "Angry"),
                        ],
                        max_length=10,
                    ),
                ),
                ("fan_likes", models.PositiveIntegerField(default=0)),
                ("established_likes", models.PositiveIntegerField(default=0)),
                ("imported_likes", models.PositiveIntegerField(default=0)),
                (
                    "likes",
                    models.GeneratedField(
                        db_persist=True,
                        expression=django.db.models.expressions.CombinedExpression(
                            models.F("fan_likes"), "+", models.F("imported_likes")
                        ),
                        output_field=models.PositiveIntegerField(),
                    ),
                ),
                (
                    "trusted_likes",
                    models.GeneratedField(
                        db_persist=True,
                        expression=django.db.models.expressions.CombinedExpression(
                            models.F("established_likes"), "+", models.F("imported_likes")
                        ),
                        output_field=models.PositiveIntegerField(),
                    ),
                ),
                ("times_dealt", models.PositiveIntegerField(default=0)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "answer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="revisions",
                        to="roleplay.answer",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="roleplay.character",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ReleasedPair",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("split", models.CharField(max_length=5)),
                ("likes", models.PositiveIntegerField()),
                ("emotion", models.CharField(max_length=10, null=True)),
                ("emotion_by", models.CharField(max_length=8, null=True)),
                ("author", models.CharField(max_length=16, null=True)),
                ("follows", models.BigIntegerField(null=True)),
                (
                    "release",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pairs",
                        to="roleplay.release",
                    ),
                ),
                (
                    "revision",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="roleplay.revision",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Like",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_trusted", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="likes",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "revision",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="roleplay.revision",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="answer",
            name="revision",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="current_of",
                to="roleplay.revision",
            ),
        ),
        migrations.CreateModel(
            name="Rules",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("newcomers_wait", models.BooleanField(default=True)),
                ("likes_to_approve", models.PositiveSmallIntegerField(default=2)),
                ("answers_to_establish", models.PositiveSmallIntegerField(default=3)),
                ("blocked_words", models.TextField(blank=True)),
                ("is_paused_in_private", models.BooleanField(default=False)),
                (
                    "character",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rules",
                        to="roleplay.character",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SearchEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("terms", models.TextField()),
                (
                    "question",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="roleplay.question",
                    ),
                ),
                (
                    "revision",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="roleplay.revision",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Sighting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "revision",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="roleplay.revision",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("period", models.DateField()),
                ("questions", models.PositiveIntegerField()),
                ("answers", models.PositiveIntegerField()),
                (
                    "posts",
                    models.GeneratedField(
                        db_persist=True,
                        expression=django.db.models.expressions.CombinedExpression(
                            models.F("questions"), "+", models.F("answers")
                        ),
                        output_field=models.PositiveIntegerField(),
                    ),
                ),
                ("likes", models.PositiveIntegerField()),
                (
                    "character",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="standings",
                        to="roleplay.character",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="standings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Terms",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField()),
                ("text", models.TextField()),
                ("licence", models.CharField(max_length=200)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="terms",
                        to="roleplay.character",
                    ),
                ),
            ],
            options={
                "ordering": ("-version",),
            },
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=255)),
                (
                    "file",
                    models.FileField(blank=True, upload_to=roleplay.models.imports.upload_path),
                ),
                ("preview", models.JSONField(default=list)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("checking", "Checking"),
                            ("ready", "Ready"),
                            ("importing", "Importing"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                        ],
                        default="checking",
                        max_length=9,
                    ),
                ),
                ("added", models.PositiveIntegerField(default=0)),
                ("already_there", models.PositiveIntegerField(default=0)),
                ("error", models.TextField(blank=True)),
                ("interface_language", models.CharField(max_length=10)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "character",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="roleplay.character",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Acceptance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="acceptances",
                        to="roleplay.character",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("user", "character", "version"), name="accepted_once"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Contributor",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("imported_author", models.CharField(blank=True, max_length=150)),
                (
                    "pseudonym",
                    models.CharField(
                        default=roleplay.models.contributors.new_pseudonym, max_length=16
                    ),
                ),
                ("is_established", models.BooleanField(default=False)),
                ("demoted_at", models.DateTimeField(null=True)),
                ("banned_at", models.DateTimeField(null=True)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="contributors",
                        to="roleplay.character",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("character", "user"), name="one_pseudonym_a_user"
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("user", None)),
                        fields=("character", "imported_author"),
                        name="one_pseudonym_a_name",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=20)),
                ("options", models.JSONField(default=dict)),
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
                        max_length=8,
                    ),
                ),
                ("due_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("woken_at", models.DateTimeField(null=True)),
                ("claim", models.UUIDField(null=True)),
                ("heartbeat_at", models.DateTimeField(null=True)),
                ("interruptions", models.PositiveSmallIntegerField(default=0)),
                ("stage", models.CharField(blank=True, max_length=20)),
                ("progress", models.FloatField(default=0)),
                ("error", models.TextField(blank=True)),
                ("finished_at", models.DateTimeField(null=True)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="jobs",
                        to="roleplay.character",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("state__in", ["waiting", "running"])),
                        fields=("character", "kind", "state"),
                        name="one_waiting_and_one_running",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("owner", "Owner"),
                            ("moderator", "Moderator"),
                            ("researcher", "Researcher"),
                            ("fan", "Fan"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="roleplay.character",
                    ),
                ),
                (
                    "invite_link",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="members",
                        to="roleplay.invitelink",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("character", "user"), name="one_role")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="question",
            index=models.Index(fields=["character", "id"], name="question_by_age"),
        ),
        migrations.AddIndex(
            model_name="question",
            index=models.Index(fields=["character", "key"], name="question_by_key"),
        ),
        migrations.AddIndex(
            model_name="question",
            index=models.Index(
                fields=["character", "answer_count", "id"], name="question_by_answers"
            ),
        ),
        migrations.AddIndex(
            model_name="question",
            index=models.Index(
                fields=["character", "-priority", "answer_count", "id"], name="question_by_priority"
            ),
        ),
        migrations.AddIndex(
            model_name="question",
            index=models.Index(fields=["author", "character", "id"], name="question_by_author"),
        ),
        migrations.AddIndex(
            model_name="question",
            index=models.Index(
                condition=models.Q(("hidden_at__isnull", False)),
                fields=["character", "hidden_at"],
                name="question_hidden",
            ),
        ),
        migrations.AddConstraint(
            model_name="question",
            constraint=models.UniqueConstraint(
                condition=models.Q(
                    ("is_follow_up", False), ("origin", "fan"), ("status", "visible")
                ),
                fields=("character", "key"),
                name="question_asked_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="question",
            constraint=models.UniqueConstraint(
                condition=models.Q(("origin", "fan"), ("status", "visible")),
                fields=("parent", "key"),
                name="follow_up_asked_once",
            ),
        ),
        migrations.AddIndex(
            model_name="notification",
            index=models.Index(fields=["user", "created_at"], name="notification_by_age"),
        ),
        migrations.AddIndex(
            model_name="notification",
            index=models.Index(
                condition=models.Q(("is_read", False)), fields=["user"], name="notification_unread"
            ),
        ),
        migrations.AddConstraint(
            model_name="notification",
            constraint=models.UniqueConstraint(
                fields=("user", "kind", "question"), name="one_notification"
            ),
        ),
        migrations.AddIndex(
            model_name="logentry",
            index=models.Index(fields=["character", "id"], name="log_by_age"),
        ),
        migrations.AddConstraint(
            model_name="asker",
            constraint=models.UniqueConstraint(fields=("question", "user"), name="one_asker"),
        ),
        migrations.AddConstraint(
            model_name="release",
            constraint=models.UniqueConstraint(
                condition=models.Q(("number__isnull", False)),
                fields=("character", "number"),
                name="release_number",
            ),
        ),
        migrations.AddIndex(
            model_name="report",
            index=models.Index(
                condition=models.Q(("is_open", True)),
                fields=["character", "id"],
                name="report_open",
            ),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_open", True)),
                fields=("question", "reporter"),
                name="question_reported_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_open", True)),
                fields=("answer", "reporter"),
                name="answer_reported_once",
            ),
        ),
        migrations.AddIndex(
            model_name="revision",
            index=models.Index(fields=["character", "likes", "answer"], name="revision_by_likes"),
        ),
        migrations.AddIndex(
            model_name="revision",
            index=models.Index(
                models.F("character"),
                django.db.models.expressions.CombinedExpression(
                    models.F("times_dealt"), "+", models.F("likes")
                ),
                models.OrderBy(models.F("id"), descending=True),
                name="revision_by_exposure",
            ),
        ),
        migrations.AddIndex(
            model_name="releasedpair",
            index=models.Index(fields=["release", "split", "id"], name="released_by_split"),
        ),
        migrations.AddConstraint(
            model_name="like",
            constraint=models.UniqueConstraint(fields=("revision", "user"), name="one_like"),
        ),
        migrations.AddIndex(
            model_name="answer",
            index=models.Index(
                fields=["character", "published_change", "id"], name="answer_by_change"
            ),
        ),
        migrations.AddIndex(
            model_name="answer",
            index=models.Index(fields=["question", "character"], name="answer_by_question"),
        ),
        migrations.AddIndex(
            model_name="answer",
            index=models.Index(fields=["author", "character", "id"], name="answer_by_author"),
        ),
        migrations.AddIndex(
            model_name="answer",
            index=models.Index(fields=["character", "id"], name="answer_by_age"),
        ),
        migrations.AddIndex(
            model_name="answer",
            index=models.Index(fields=["character", "revision"], name="answer_by_revision"),
        ),
        migrations.AddIndex(
            model_name="answer",
            index=models.Index(
                condition=models.Q(("is_approved", False)),
                fields=["character", "published_change", "id"],
                name="answer_waiting",
            ),
        ),
        migrations.AddIndex(
            model_name="answer",
            index=models.Index(
                condition=models.Q(("hidden_at__isnull", False)),
                fields=["character", "hidden_at"],
                name="answer_hidden",
            ),
        ),
        migrations.AddConstraint(
            model_name="sighting",
            constraint=models.UniqueConstraint(fields=("revision", "user"), name="one_sighting"),
        ),
        migrations.AddIndex(
            model_name="standing",
            index=models.Index(
                fields=["character", "period", "-posts", "user"], name="rank_by_posts"
            ),
        ),
        migrations.AddIndex(
            model_name="standing",
            index=models.Index(
                fields=["character", "period", "-likes", "user"], name="rank_by_likes"
            ),
        ),
        migrations.AddIndex(
            model_name="standing",
            index=models.Index(fields=["character", "period", "answers"], name="standing_answers"),
        ),
        migrations.AddConstraint(
            model_name="standing",
            constraint=models.UniqueConstraint(
                fields=("user", "character", "period"), name="one_standing"
            ),
        ),
        migrations.AddConstraint(
            model_name="terms",
            constraint=models.UniqueConstraint(
                fields=("character", "version"), name="terms_version"
            ),
        ),
    ]
