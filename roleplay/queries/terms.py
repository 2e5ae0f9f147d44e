from django.utils.translation import gettext as _

from roleplay.models import Character, Terms

DEFAULT_LICENCE = "CC BY-NC 4.0"


def default_terms() -> Terms:
    """Version 0, which everyone accepts by signing up."""
    text = _(
        "Post only what you wrote yourself, with no abuse and nobody's personal information.\n"
        "Those who run this character may publish your posts, train chatbots on them, and share "
        "them as data under a pseudonym. Others may use them under the licence named here.\n"
        "Moderators may hide any post. You can edit or delete your posts, download your data and "
        "delete your account at any time. Copies that others have already downloaded cannot be "
        "called back."
    )
    return Terms(version=0, text=text, licence=DEFAULT_LICENCE)


def current_terms(character: Character) -> Terms:
    return character.terms.first() or default_terms()
