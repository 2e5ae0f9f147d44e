from roleplay.models import Character, Rules


def rules_of(character: Character) -> Rules:
    return Rules.objects.filter(character=character).first() or Rules(character_id=character.pk)
