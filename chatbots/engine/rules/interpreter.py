"""Evaluates AIML templates for one reply."""

import random
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from string import capwords

from chatbots.engine.rules.aiml import Rule, Tag, Template
from chatbots.engine.rules.matching import Matcher, is_catch_all, path_of
from chatbots.engine.rules.tokens import sentences, tidy

# Tags inside tags, counted through <srai>.
MAX_DEPTH = 100
# Matcher states, tags and characters handled in one reply.
MAX_WORK = 100_000
MAX_TEXT = 2000
STARS = ("star", "thatstar", "topicstar")


def swap(pairs: str, text: str) -> str:
    table = dict(pair.split(">") for pair in pairs.split(","))
    found = rf"\b(?:{'|'.join(table)})\b"
    return re.sub(found, lambda m: table.get(m[0].lower(), m[0]), text, flags=re.IGNORECASE)


TRANSFORMS: dict[str, Callable[[str], str]] = {
    "uppercase": str.upper,
    "lowercase": str.lower,
    "formal": capwords,
    "sentence": lambda text: text[:1].upper() + text[1:],
    "person": partial(
        swap,
        "i am>you are,i was>you were,you are>I am,you were>I was,i>you,me>you,you>me,my>your,"
        "your>my,mine>yours,yours>mine,myself>yourself,yourself>myself",
    ),
    "person2": partial(swap, "i am>they are,i>they,me>them,my>their,mine>theirs"),
    "gender": partial(swap, "he>she,she>he,him>her,his>her,her>him,hers>his"),
}


class TooMuchWorkError(Exception):
    """The rules loop, or branch without end."""


@dataclass(frozen=True, slots=True)
class Scope:
    stars: list[list[str]]
    depth: int
    # For each <srai> that was spoken, whether it reached a real rule.
    redirects: list[bool] = field(default_factory=list)


class Interpreter:
    """Holds all that changes during a reply, so each reply has its own."""

    def __init__(
        self, rules: Mapping[str, Rule], matcher: Matcher, question: str, previous: str
    ) -> None:
        self.rules = rules
        self.matcher = matcher
        self.question = question
        self.that = "".join(sentences(previous)[-1:])
        self.random = random.Random(question.encode(errors="replace"))
        self.variables: dict[str, str] = {}
        self.work = 0

    def spend(self, amount: int = 1) -> None:
        self.work += amount
        if self.work > MAX_WORK:
            raise TooMuchWorkError

    def respond(self, sentence: str, depth: int = 0) -> tuple[str, bool]:
        """The text, and whether it came from something better than a catch-all."""
        texts = (sentence, self.that, self.variables.get("topic", ""))
        self.spend(sum(map(len, texts)))
        match = self.matcher.match(texts, self.spend)
        if match is None:
            return "", False
        scope = Scope(match.stars, depth)
        text = tidy(self.render(self.rules[match.path]["template"], scope))
        return text, not is_catch_all(match.path) and any(scope.redirects or [True])

    def render(self, template: Template, scope: Scope) -> str:
        if scope.depth > MAX_DEPTH:
            raise TooMuchWorkError
        inner = replace(scope, depth=scope.depth + 1)
        text = "".join(p if isinstance(p, str) else self.evaluate(p, inner) for p in template)
        self.spend(1 + len(template) + len(text) // 10)
        return text[:MAX_TEXT]

    def evaluate(self, tag: Tag, scope: Scope) -> str:
        name, attributes, children = tag["name"], tag["attributes"], tag["children"]
        match name:
            case "star" | "thatstar" | "topicstar":
                return nth(scope.stars[STARS.index(name)], attributes.get("index", "1"))
            case "that" | "input":
                is_latest = attributes.get("index", "1").replace(" ", "") in ("1", "1,1")
                return (self.that if name == "that" else self.question) if is_latest else ""
            case "srai" | "sr":
                sentence = self.render(children, scope) if children else nth(scope.stars[0], "1")
                text, matched = self.respond(sentence, scope.depth)
                scope.redirects.append(matched)
                return text
            case "random":
                choices = items(tag)
                return self.render(
                    self.random.choice(choices)["children"] if choices else [], scope
                )
            case "condition":
                return self.render(self.chosen_branch(tag), scope)
            case "think":
                self.render(children, replace(scope, redirects=[]))
                return ""
            case "set":
                self.variables[variable(attributes)] = value = tidy(self.render(children, scope))
                return value
            case "get":
                return self.variables.get(variable(attributes), "")
            case _ if name in TRANSFORMS:
                text = self.render(children, scope) if children else nth(scope.stars[0], "1")
                return TRANSFORMS[name](text.strip())
            case "br" | "p" | "li":
                return f" {self.render(children, scope)} "
            case _:
                return self.render(children, scope)

    def chosen_branch(self, condition: Tag) -> Template:
        for branch in [condition] if "value" in condition["attributes"] else items(condition):
            attributes = condition["attributes"] | branch["attributes"]
            if "value" not in attributes or self.holds(variable(attributes), attributes["value"]):
                return branch["children"]
        return []

    def holds(self, name: str, pattern: str) -> bool:
        value = self.variables.get(name, "")
        self.spend(1 + len(value) + len(pattern))
        if not value:
            return not pattern
        return Matcher([path_of(pattern)]).match([value], self.spend) is not None


def variable(attributes: Mapping[str, str]) -> str:
    return attributes.get("name") or attributes.get("var", "")


def items(tag: Tag) -> list[Tag]:
    return [part for part in tag["children"] if not isinstance(part, str) and part["name"] == "li"]


def nth(stars: list[str], index: str) -> str:
    return next((star for n, star in enumerate(stars, 1) if str(n) == index.strip()), "")
