import pytest
import torch

from chatbots.engine import gathering
from chatbots.engine.emotion.classifiers import GramClassifier, KimCNN
from chatbots.engine.emotion.emoticons import labelled_by_emoticon
from chatbots.engine.emotion.labeller import Labeller
from chatbots.engine.neural.encoder import shared_encoder
from chatbots.engine.pairs import Pair
from chatbots.engine.settings import Settings
from roleplay.text.emotions import EMOTIONS

# Model-written, in the order of EMOTIONS.
CHAT = {
    "ja": "駅前の店は十時に開きます。|やった、すごく嬉しい！|もう会えないなんて寂しいよ。"
    "|うわ、その虫は気持ち悪い。|えっ、本当に？びっくりした！|いい加減にして、腹が立つ！",
    "en": "The shop opens at ten.|I am so glad, thank you!|I miss her and I feel so sad."
    "|That is gross and disgusting.|Wow, I never expected that!|Shut up, you make me furious!",
    "zh": "商店十点开门。|太好了，我好开心！|再也见不到你了，好难过。"
    "|这个虫子真恶心。|天哪，居然是真的，太意外了！|闭嘴，气死我了！",
}


@pytest.mark.parametrize("language", CHAT)
def test_the_starter_names_all_six_emotions(assets, language):
    paths = assets.paths(gathering.keep_models(Settings(language), assets)[0])
    labeller = Labeller(paths["labeller"], shared_encoder(paths["encoder"], 1))
    assert list(labeller.sessions) == ["grams", "states"]
    assert tuple(map(labeller.label, CHAT[language].split("|"))) == EMOTIONS


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("合格した(^o^)", ("合格した", "happiness")),
        ("落ちた(T_T)😭", ("落ちた", "sadness")),
        ("Σ(ﾟДﾟ)マジで", ("マジで", "surprise")),
        ("☺️ thanks", ("thanks", "happiness")),
        ("late again >:(", ("late again", "anger")),
        ("ゴキブリ🤮", ("ゴキブリ", "disgust")),
        ("嬉しいけど😀寂しい😢", None),
        ("😀", None),
        ("会議(10時)の件 note:(draft) #1 (#2)", None),
    ],
)
def test_emoticons_give_the_label_and_leave_the_text(text, expected):
    assert labelled_by_emoticon(text) == expected


def test_padding_changes_no_score():
    torch.manual_seed(0)
    grams = GramClassifier().eval()
    grams.table.weight.data.normal_()
    for network, tokens in (
        (KimCNN(5).eval(), torch.randn(1, 2, 5)),
        (grams, torch.tensor([[3, 9]])),
    ):
        longer = torch.cat([tokens, tokens * 0], dim=1)
        assert torch.allclose(network(tokens), network(longer), atol=1e-5)


def test_fans_own_emotions_teach_their_characters_labeller(make_bot):
    def pairs(**chosen):
        return [Pair(f"Is {n} odd?", f"Blorf blorf, {n}", **chosen) for n in range(60)]

    untaught, taught = (make_bot(pairs(**c), "en", encoder="") for c in ({}, {"emotion": "anger"}))
    assert untaught.parts.labeller.label("Blorf blorf") != "anger"
    assert taught.parts.labeller.label("Blorf blorf") == "anger"
    assert taught.parts.labeller.label("I am so glad, thank you!") == "happiness"
