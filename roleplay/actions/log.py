from roleplay.models import Answer, Character, Deed, LogEntry, Question, User


def log(
    character: Character | None,
    actor: User | None,
    deed: Deed,
    *,
    post: Question | Answer | None = None,
    fan: User | None = None,
    detail: str = "",
) -> None:
    """Call inside the deed's transaction."""
    entry = LogEntry(character=character, actor=actor, deed=deed, fan=fan, detail=detail)
    if post:
        setattr(entry, post.kind, post)
        entry.fan_id = post.author_id
    entry.save()
