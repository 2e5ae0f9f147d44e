"""The rule-based baseline of the 2018 paper (section 4.4)."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from chatbots.engine.rules.aiml import Rule, read_rules
from chatbots.engine.rules.interpreter import MAX_TEXT, Interpreter, TooMuchWorkError
from chatbots.engine.rules.matching import Matcher, path_of
from chatbots.engine.rules.tokens import sentences, tidy
from chatbots.engine.rules.voice import Analyse, in_voice

RULES_FILE = "rules.json"
OWN_SETS = Path(__file__).parent / "sets"
MAX_QUESTION = 500
MAX_SENTENCES = 4


@dataclass(frozen=True, slots=True)
class RuleReply:
    text: str
    # False when only a catch-all answered.
    matched: bool


def write_rules(
    folder: Path,
    language: str,
    voice: Mapping[str, str],
    aiml_files: Sequence[Path],
    properties: Mapping[str, str] | None = None,
) -> None:
    """`properties` are the values of <bot>, such as "name". Bad AIML raises EngineError."""
    rules: dict[str, Rule] = {}
    for file in aiml_files or [OWN_SETS / f"{language}.aiml"]:
        rules |= read_rules(file, properties or {})
    stored = {"language": language, "voice": voice, "rules": rules}
    (folder / RULES_FILE).write_text(json.dumps(stored, ensure_ascii=False), encoding="utf-8")


class RuleBot:
    def __init__(self, folder: Path, analyse: Analyse) -> None:
        stored = json.loads((folder / RULES_FILE).read_text(encoding="utf-8"))
        self.analyse = analyse
        self.language: str = stored["language"]
        self.voice: dict[str, str] = stored["voice"]
        self.rules: dict[str, Rule] = stored["rules"]
        # The previous reply comes back converted, so <that> has to match that wording too.
        for rule in [rule for rule in self.rules.values() if rule["that"] != "*"]:
            for mark in ".?":
                that = self.in_voice(rule["that"].rstrip("。？.?") + mark)
                self.rules.setdefault(path_of(rule["pattern"], that, rule["topic"]), rule)
        self.matcher = Matcher(self.rules)

    def reply(self, question: str, previous: str | None = None) -> RuleReply | None:
        """None when no rule has anything to say, or the rules loop."""
        question = question[:MAX_QUESTION].encode(errors="replace").decode()
        previous = (previous or "")[-MAX_QUESTION:].encode(errors="replace").decode()
        interpreter = Interpreter(self.rules, self.matcher, question, previous)
        try:
            said = [interpreter.respond(s) for s in sentences(question)[-MAX_SENTENCES:] or [""]]
        except TooMuchWorkError:
            return None
        matched = list(dict.fromkeys(text for text, is_match in said if text and is_match))
        texts = matched or [text for text, _ in said if text][-1:]
        if not texts:
            return None
        return RuleReply(self.in_voice(tidy(" ".join(texts))[:MAX_TEXT]), bool(matched))

    def in_voice(self, text: str) -> str:
        return in_voice(text, self.voice, self.language, self.analyse)
