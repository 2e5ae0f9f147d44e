import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("chatbots", "0001_initial"),
        ("roleplay", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="apikey",
            name="character",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="api_keys",
                to="roleplay.character",
            ),
        ),
        migrations.AddField(
            model_name="apikey",
            name="holder",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="api_keys",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="extendedpair",
            name="revision",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="roleplay.revision",
            ),
        ),
        migrations.AddField(
            model_name="extranetwork",
            name="character",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="extra_networks",
                to="roleplay.character",
            ),
        ),
        migrations.AddField(
            model_name="livepointer",
            name="character",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="live_pointers",
                to="roleplay.character",
            ),
        ),
        migrations.AddField(
            model_name="replycount",
            name="character",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="reply_counts",
                to="roleplay.character",
            ),
        ),
        migrations.AddField(
            model_name="round",
            name="by_bot",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="roleplay.revision",
            ),
        ),
        migrations.AddField(
            model_name="round",
            name="by_fan",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="roleplay.revision",
            ),
        ),
        migrations.AddField(
            model_name="round",
            name="character",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="rounds",
                to="roleplay.character",
            ),
        ),
        migrations.AddField(
            model_name="round",
            name="question",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="roleplay.question",
            ),
        ),
        migrations.AddField(
            model_name="snapshot",
            name="character",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="roleplay.character",
            ),
        ),
        migrations.AddField(
            model_name="surveyresponse",
            name="character",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="survey_responses",
                to="roleplay.character",
            ),
        ),
        migrations.AddField(
            model_name="surveyresponse",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="survey_responses",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="version",
            name="character",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="versions",
                to="roleplay.character",
            ),
        ),
        migrations.AddField(
            model_name="livepointer",
            name="version",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="live_as",
                to="chatbots.version",
            ),
        ),
        migrations.AddField(
            model_name="weighing",
            name="character",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="roleplay.character",
            ),
        ),
        migrations.AddConstraint(
            model_name="extendedpair",
            constraint=models.UniqueConstraint(fields=("revision", "key"), name="extended_once"),
        ),
        migrations.AddConstraint(
            model_name="extranetwork",
            constraint=models.UniqueConstraint(fields=("character", "name"), name="one_network"),
        ),
        migrations.AddConstraint(
            model_name="replycount",
            constraint=models.UniqueConstraint(
                fields=("character", "day", "method", "step"), name="one_reply_count"
            ),
        ),
        migrations.AddIndex(
            model_name="round",
            index=models.Index(
                fields=["character", "version", "is_unseen", "is_right"], name="round_results"
            ),
        ),
        migrations.AddIndex(
            model_name="round",
            index=models.Index(
                condition=models.Q(("is_right", None)), fields=["created_at"], name="round_open"
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                fields=("player", "question"), name="question_played_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="surveyresponse",
            constraint=models.UniqueConstraint(
                fields=("character", "user"), name="one_survey_response"
            ),
        ),
        migrations.AddConstraint(
            model_name="version",
            constraint=models.UniqueConstraint(
                fields=("character", "part", "number"), name="version_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="livepointer",
            constraint=models.UniqueConstraint(fields=("character", "part"), name="one_pointer"),
        ),
    ]
