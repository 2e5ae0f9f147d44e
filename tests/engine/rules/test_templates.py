import pytest

from chatbots.engine.rules.bot import RuleReply

SET = '<think><set name="x"><star/></set></think>'
BRANCHES = '<li value="CAT">cat</li><li value="MY *">mine</li><li>other</li>'


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ('<star index="2"/>, <star/><star index="3"/>', "Bob, my dog"),
        ("<person/>", "your dog"),
        ("<formal><star/></formal> <uppercase>a</uppercase>", "My Dog A"),
        ('I am <bot name="name"/><bot name="age"/>.', "I am Mio."),
        (SET + '[<get name="x"/>]', "[my dog]"),
        (f'{SET}<condition name="x">{BRANCHES}</condition>', "mine"),
        (f'{SET}<condition name="unset">{BRANCHES}</condition>', "other"),
        (SET + 'a<condition name="x" value="CAT">b</condition>', "a"),
        ("\n  one<br/><b>two</b>\n .", "one two."),
    ],
)
def test_tags(make_bot, template, expected):
    assert make_bot(("* IS *", template)).reply("my dog is Bob").text == expected


def test_variables_and_topic_last_for_one_reply(make_bot):
    topic = "<category><pattern>B</pattern><template>tea</template></category>"
    start = '<think><set name="topic">tea</set></think><srai>B</srai>'
    bot = make_bot(("A", start), ("B", "none"), xml=f'<topic name="TEA">{topic}</topic>')
    assert [bot.reply(q).text for q in "ab"] == ["tea", "none"]


def test_a_redirect_to_the_catch_all_is_not_a_match(make_bot):
    bot = make_bot(("PLEASE *", "<sr/>"), ("SING", "La."), ("*", "What?"))
    assert bot.reply("please sing") == RuleReply("La.", True)
    assert bot.reply("please fly") == RuleReply("What?", False)


def test_random_depends_only_on_the_question(make_bot):
    bot = make_bot(("*", "<random><li>a</li><li>b</li><li>c</li></random>"))
    first, second = ([bot.reply(str(n)).text for n in range(30)] for _ in range(2))
    assert first == second
    assert set(first) == set("abc")


def test_loops_and_endless_branching_give_no_reply(make_bot):
    bot = make_bot(("LOOP", "x<srai>LOOP</srai>"), ("A *", "<sr/><sr/>"), ("A", "x"))
    assert bot.reply("a a a").text == "xxxx"
    assert bot.reply("loop") is None
    assert bot.reply("a " * 40) is None


def test_a_pattern_with_an_unknown_property_is_left_out(make_bot):
    bot = make_bot(('HI <bot name="name"/>', "me"), ('HI <bot name="master"/>', "master"))
    assert bot.reply("hi mio").text == "me"
    assert bot.reply("hi") is None
