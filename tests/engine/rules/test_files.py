from xml.etree.ElementTree import parse

import pytest

from chatbots.engine.errors import EngineError
from chatbots.engine.rules.bot import OWN_SETS, RULES_FILE, RuleBot, write_rules
from roleplay.text.languages import LANGUAGES


def aiml(template):
    return f"<aiml><category><pattern>猫</pattern><template>{template}</template></category></aiml>"


@pytest.mark.parametrize("tag", ["system", "learn", "javascript"])
def test_code_never_reaches_the_bundle(make_bot, tmp_path, tag):
    assert make_bot(("A", f"a<{tag}>echo marker</{tag}>b")).reply("a").text == "ab"
    assert "marker" not in (tmp_path / RULES_FILE).read_text()


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("<aiml>", "line 1"),
        ("<html/>", "not <aiml>"),
        ("<aiml/>", "no <category>"),
        ("<aiml><category><pattern>A</pattern></category></aiml>", "category 1 needs"),
        ('<!DOCTYPE aiml [<!ENTITY e "x">]>' + aiml("&e;"), "entities"),
        ('<!DOCTYPE aiml [<!ENTITY e SYSTEM "bad.aiml">]>' + aiml("&e;"), "entities"),
        ('<?xml version="1.0" encoding="nonsense"?><aiml/>', "unknown encoding"),
        (aiml("<b>" * 50 + "</b>" * 50), "nested"),
    ],
)
def test_bad_aiml_names_the_file_and_cause(tmp_path, source, cause):
    (file := tmp_path / "bad.aiml").write_text(source, encoding="utf-8")
    with pytest.raises(EngineError, match=rf"^bad\.aiml: .*{cause}"):
        write_rules(tmp_path, "en", {}, [file])


def test_a_later_file_wins_and_may_be_shift_jis(tmp_path):
    files = [tmp_path / "a.aiml", tmp_path / "b.aiml"]
    files[0].write_bytes(aiml("犬").encode())
    declaration = '<?xml version="1.0" encoding="Shift_JIS"?>'
    files[1].write_bytes((declaration + aiml("子猫")).encode("shift_jis"))
    write_rules(tmp_path, "zh", {}, files)
    assert RuleBot(tmp_path, lambda text: []).reply("猫").text == "子猫"


@pytest.mark.parametrize("language", LANGUAGES)
def test_our_sets_answer_their_own_patterns_and_anything_else(make_bot, language):
    bot = make_bot(language=language)
    for category in parse(OWN_SETS / f"{language}.aiml").getroot():
        pattern, that = category.findtext("pattern"), category.findtext("that")
        if pattern != "*" and category.find("template/sr") is None:
            assert bot.reply(pattern.replace("*", "x"), that).matched, pattern
    for question in ("", "？？", "zzz", "\ud800", "ん" * 10_000):
        assert not bot.reply(question).matched
