from itertools import count

import pytest
from django.conf import settings

from chatbots.engine.assets import Assets
from chatbots.engine.bot import Bot
from chatbots.engine.pairs import Pair
from chatbots.engine.settings import Settings
from chatbots.engine.training import train

CAT = [
    ("好きな食べ物は何？", "かつお節が大好きにゃ"),
    ("嫌いな食べ物は何？", "ピーマンだけは無理にゃ"),
    ("名前を教えて", "ミケって呼んでにゃ"),
    ("何歳ですか？", "三歳になったにゃ"),
    ("どこに住んでいるの？", "京都に住んでるにゃ"),
    ("趣味は何ですか？", "日なたぼっこにゃ"),
    ("犬と猫、どっちが好き？", "もちろん猫にゃ"),
    ("犬と猫、どっちが好き？", "犬も悪くないにゃ"),
    ("犬と猫ならどっちが好きですか？", "犬も悪くないにゃ"),
    ("おはよう", "おはようにゃ"),
    ("おやすみなさい", "いい夢を見るにゃ"),
]


@pytest.fixture(scope="session")
def assets():
    return Assets(settings.SHARED_ASSETS_DIR)


@pytest.fixture(scope="session")
def make_bot(assets, tmp_path_factory):
    """Trains for real. Pairs without an id are numbered from 1."""
    root, names = tmp_path_factory.mktemp("bots"), count()

    def make(pairs, language="ja", previous=None, extended=None, **chosen):
        pairs = [Pair(*pair) for pair in pairs]
        pairs = [pair._replace(id=pair.id or at) for at, pair in enumerate(pairs, start=1)]
        folder = root / str(next(names))
        train(
            pairs,
            folder,
            Settings(language, **chosen),
            assets,
            previous=previous,
            extended=extended,
        )
        return Bot.load(folder, assets)

    return make


@pytest.fixture(scope="session")
def cat(make_bot):
    follow_up = Pair("どうして？", "香りがたまらないからにゃ", follows="かつお節が大好きにゃ")
    return make_bot([*CAT, follow_up])
