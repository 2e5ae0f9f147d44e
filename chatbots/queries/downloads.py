"""A character's live bot, as an archive to take away."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from zipstream import ZipStream

from chatbots.engine import archive
from chatbots.engine.bundle import read_pairs
from chatbots.engine.errors import EngineError
from chatbots.models import GENERATOR, RANKER, Version
from chatbots.queries.engine import site_assets
from chatbots.queries.pairs import removed_pairs
from chatbots.queries.versions import live_version
from chatbots.stored_folders import fetch_bundle
from roleplay.models import Character
from roleplay.queries.terms import current_terms

FOLDERS = {RANKER: archive.RANKER_FOLDER, GENERATOR: archive.GENERATOR_FOLDER}


def refuse_removed_text(character: Character, version: Version) -> None:
    if not (removed := removed_pairs(character, read_pairs(version.folder))):
        return
    reasons = {
        RANKER: _(
            "The bot still holds answers that have been hidden, deleted or edited (%(count)d). "
            "It can be downloaded once a retrained version is live."
        ),
        GENERATOR: _(
            "The generator still holds answers that have been hidden, deleted or edited "
            "(%(count)d). It can be downloaded once a retrained version is live."
        ),
    }
    raise ValidationError(reasons[version.part] % {"count": len(removed)})


def bot_archive(character: Character, *, with_generator: bool = True) -> ZipStream:
    """Raises ValidationError with the reason why it cannot be downloaded."""
    if not (ranker := live_version(character, RANKER)):
        raise ValidationError(_("The bot has not been trained yet."))
    generator = live_version(character, GENERATOR) if with_generator else None
    versions = [ranker, generator] if generator else [ranker]
    about = {
        "slug": character.slug,
        "name": character.name,
        "language": character.language,
        "licence": current_terms(character).licence,
        "versions": {version.part: version.number for version in versions},
    }
    try:
        bundles = {FOLDERS[version.part]: fetch_bundle(version) for version in versions}
        stream = archive.pack(bundles, site_assets(), about)
        for version in versions:
            refuse_removed_text(character, version)
    except (EngineError, OSError, ValueError) as error:
        raise ValidationError(_("Some of the bot's files are damaged. Train it again.")) from error
    return stream
