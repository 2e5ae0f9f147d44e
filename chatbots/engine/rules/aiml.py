"""Compiles AIML files to plain data."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TypeAlias, TypedDict
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from chatbots.engine.errors import EngineError
from chatbots.engine.rules.matching import path_of

MAX_NESTING = 40
# Dropped with their contents, so that a bundle holds no code.
DROPPED = {"system", "javascript", "learn", "learnf", "sraix", "gossip", "oob", "script"}
DECLARED_ENCODING = re.compile(rb"""<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)""")

Template: TypeAlias = list["str | Tag"]


class Tag(TypedDict):
    name: str
    attributes: dict[str, str]
    children: Template


class Rule(TypedDict):
    pattern: str
    that: str
    topic: str
    template: Template


def read_rules(file: Path, properties: Mapping[str, str]) -> dict[str, Rule]:
    """Rules by path. `properties` are the values of <bot>."""
    try:
        rules = list(rules_in(parse(file.read_bytes()), properties))
    except DefusedXmlException as error:
        raise EngineError(f"{file.name}: XML entities are not allowed") from error
    except (OSError, ParseError, LookupError, ValueError) as error:
        raise EngineError(f"{file.name}: {error}") from error
    return {path_of(r["pattern"], r["that"], r["topic"]): r for r in rules}


def parse(source: bytes) -> Element:
    # Expat cannot read Shift_JIS, EUC-JP or GBK by itself.
    declared = DECLARED_ENCODING.match(source)
    root: Element = fromstring(source.decode(declared[1].decode()) if declared else source)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2].lower()
    if root.tag != "aiml":
        raise ValueError(f"the root element is <{root.tag}>, not <aiml>")
    return root


def rules_in(root: Element, properties: Mapping[str, str]) -> Iterator[Rule]:
    categories = [
        (category, child.get("name", "*") if child.tag == "topic" else "*")
        for child in root
        for category in (child if child.tag == "topic" else [child])
        if category.tag == "category"
    ]
    if not categories:
        raise ValueError("there is no <category>")
    for number, (category, topic) in enumerate(categories, 1):
        asked, template = category.find("pattern"), category.find("template")
        if asked is None or template is None:
            raise ValueError(f"category {number} needs a <pattern> and a <template>")
        pattern = pattern_text(asked, properties)
        that = pattern_text(category.find("that"), properties)
        if pattern is not None and that is not None:
            body = compiled(template, properties, 0)
            yield Rule(pattern=pattern, that=that, topic=topic, template=body)


def pattern_text(element: Element | None, properties: Mapping[str, str]) -> str | None:
    """None if it names a property that the bot lacks: without it, it would match other things."""
    if element is None:
        return "*"
    text = element.text or ""
    for child in element:
        if child.tag != "bot":
            raise ValueError(f"<{child.tag}> is not supported inside <{element.tag}>")
        if not (value := properties.get(child.get("name", ""))):
            return None
        text += f" {value} {child.tail or ''}"
    return text.strip() or "*" if element.tag == "that" else text


def compiled(element: Element, properties: Mapping[str, str], depth: int) -> Template:
    if depth > MAX_NESTING:
        raise ValueError(f"a template is nested more than {MAX_NESTING} deep")
    parts: Template = [element.text or ""]
    for child in element:
        if child.tag == "bot":
            parts.append(properties.get(child.get("name", ""), ""))
        elif child.tag not in DROPPED:
            children = compiled(child, properties, depth + 1)
            parts.append(Tag(name=child.tag, attributes=child.attrib, children=children))
        parts.append(child.tail or "")
    return [part for part in parts if part]
