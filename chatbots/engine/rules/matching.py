"""AIML's Graphmaster: finds the rule for a sentence."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from typing import NamedTuple

from chatbots.engine.rules.tokens import Token, pattern_keys, tokens, typed_text

# None of these can come out of the tokenizer.
BOUNDARY = "<part>"
NOTHING = "<nothing>"
# The fewest tokens that each takes. "#" and "^" are from AIML 2.0.
WILDCARDS = {"#": 0, "_": 1, "^": 0, "*": 1}


class Match(NamedTuple):
    path: str
    # What the wildcards took, in each part of the path.
    stars: list[list[str]]


class Capture(NamedTuple):
    start: int
    end: int


def path_of(*patterns: str) -> str:
    """A rule's pattern, that and topic as one string, with a space after each key."""
    return "".join(" ".join([*(pattern_keys(p) or [NOTHING]), BOUNDARY, ""]) for p in patterns)


def is_catch_all(path: str) -> bool:
    return all(key in WILDCARDS or key == BOUNDARY for key in path.split())


class Matcher:
    """Sorted paths stand in for the trie: a node is a prefix, and nothing has to be built."""

    def __init__(self, paths: Iterable[str]) -> None:
        self.paths = sorted(paths)

    def has(self, prefix: str) -> bool:
        index = bisect_left(self.paths, prefix)
        return index < len(self.paths) and self.paths[index].startswith(prefix)

    def match(self, texts: Iterable[str], spend: Callable[[], None]) -> Match | None:
        """Depth first in AIML's order of priority, calling `spend` for each state.

        A state that has failed is not tried again, so the work is at most nodes times tokens.
        """
        line = [t for text in texts for t in [*(tokens(text) or [Token(NOTHING)]), Token(BOUNDARY)]]
        stack: list[tuple[str, int, tuple[Capture, ...]]] = [("", 0, ())]
        seen = set()
        while stack:
            node, at, captures = stack.pop()
            if (node, at) in seen:
                continue
            seen.add((node, at))
            spend()
            if at == len(line):
                return Match(node, stars(line, captures))
            room = int(line[at].key != BOUNDARY)
            # Pushed from the lowest priority up, and a wildcard grows only as a last resort.
            if room and node[-2:-1] in WILDCARDS:
                stack.append((node, at + 1, (*captures[:-1], captures[-1]._replace(end=at + 1))))
            for key in ("*", "^", line[at].key, "_", "#"):
                child = f"{node}{key} "
                if not self.has(child):
                    continue
                if key not in WILDCARDS:
                    stack.append((child, at + 1, captures))
                elif WILDCARDS[key] <= room:
                    end = at + WILDCARDS[key]
                    stack.append((child, end, (*captures, Capture(at, end))))
        return None


def stars(line: list[Token], captures: Iterable[Capture]) -> list[list[str]]:
    boundaries = [at for at, token in enumerate(line) if token.key == BOUNDARY]
    parts: list[list[str]] = [[] for _ in boundaries]
    for start, end in captures:
        parts[bisect_left(boundaries, start)].append(typed_text(line[start:end]))
    return parts
