import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("chatbots", "0001_initial"),
        ("roleplay", "0001_initial"),
    ]

    operations = [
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
            model_name="livepointer",
            name="character",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="live_pointers",
                to="roleplay.character",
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
        migrations.AddConstraint(
            model_name="extendedpair",
            constraint=models.UniqueConstraint(fields=("revision", "key"), name="extended_once"),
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
