"""Teaching the labeller, and building the files that serve it."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from chatbots.engine.emotion.classifiers import Classifier, GramClassifier, KimCNN
from chatbots.engine.emotion.labeller import CLASSES, Channel, inputs
from chatbots.engine.neural.encoder import Encoder, SentenceEncoder
from chatbots.engine.neural.export import export_int8
from chatbots.engine.neural.optimise import Budget, optimise, slices
from chatbots.engine.pairs import Progress
from roleplay.text.emotions import EMOTIONS

PROBE_FILE, PROBE = "probe.npy", "今日は楽しかった。How was yours?"
SLICE, SLICES_PER_STEP = 32, 2
EPOCHS, FEWEST_STEPS = 4, 30
RATES = {"grams": 2.5e-2, "states": 1e-3}
# An n-gram moves only with the texts that hold it, so n-grams can learn fast and forget little.
ADAPTING_RATES = {"grams": 5e-2, "states": 1.5e-4}
# How far the scores are moved from the emotions' frequencies towards equal ones.
EVENNESS = 0.6
CHAT_LIFT = -0.5


class Example(NamedTuple):
    text: str
    emotion: str
    is_chat: bool = False

    @property
    def label(self) -> int:
        return EMOTIONS.index(self.emotion) + self.is_chat * len(EMOTIONS)


def teach(
    network: Classifier,
    tokens: Sequence[np.ndarray],
    labels: Sequence[int],
    rate: float,
    rng: random.Random,
    progress: Progress,
) -> None:
    device = "cuda" if torch.cuda.is_available() else "cpu"
    # `slices` sorts by the lengths of a row's first two fields.
    stream = slices([(t, t, label) for t, label in zip(tokens, labels, strict=True)], SLICE, rng)

    def losses() -> Iterator[Tensor]:
        for _ in range(SLICES_PER_STEP):
            texts, _, truth = zip(*next(stream), strict=True)
            batch = pad_sequence([torch.from_numpy(each) for each in texts], batch_first=True)
            scores = network.scores(batch.to(device))
            yield cross_entropy(scores, torch.tensor(truth, device=device))

    optimiser = torch.optim.AdamW(
        network.to(device).train().parameters(), rate, weight_decay=0.02, fused=True
    )
    steps = max(FEWEST_STEPS, EPOCHS * len(tokens) // (SLICE * SLICES_PER_STEP))
    optimise([optimiser], losses, Budget(steps), progress)
    network.cpu().eval()


def new_networks(encoder: Encoder) -> dict[Channel, Classifier]:
    networks: dict[Channel, Classifier] = {"grams": GramClassifier()}
    if isinstance(encoder, SentenceEncoder):
        networks["states"] = KimCNN(encoder.width)
    return networks


def load_networks(starter: Path, encoder: Encoder) -> dict[Channel, Classifier]:
    """Token vectors from any encoder but the one that it learned with would mislead a network."""
    networks, probe = new_networks(encoder), encoder.encode([PROBE])[0]
    learned_with = np.load(starter / PROBE_FILE)
    if learned_with.shape != probe.shape or learned_with @ probe < 0.98:
        networks.pop("states", None)
    for channel, network in networks.items():
        network.load_state_dict(load_file(starter / f"{channel}.safetensors"))
    return networks


def lift(labels: Sequence[int]) -> Tensor:
    """Rare emotions of the corpus rise. The chat examples are balanced already."""
    counts = torch.bincount(torch.tensor(labels), minlength=CLASSES)[: len(EMOTIONS)] + 1
    shares = counts / counts.sum()
    rarity = -shares.clamp(min=0.01).log()
    chat = torch.full_like(rarity, CHAT_LIFT)
    return torch.cat([EVENNESS * (rarity - shares @ rarity), chat])


def pretrain_labeller(
    examples: Sequence[Example],
    encoder: Encoder,
    folder: Path,
    seed: int,
    progress: Progress,
    gram_share: float = 0.5,
) -> None:
    """Write starter weights into `folder`."""
    torch.manual_seed(seed)
    labels = [example.label for example in examples]
    networks = new_networks(encoder)
    for done, (channel, network) in enumerate(networks.items()):
        tokens = inputs(channel, [example.text for example in examples], encoder)
        teach(network, tokens, labels, RATES[channel], random.Random(seed), lambda _: None)
        network.get_buffer("lift").copy_(lift(labels))
        network.get_buffer("say").mul_(2 * (gram_share if channel == "grams" else 1 - gram_share))
        halves = {name: value.half() for name, value in network.state_dict().items()}
        save_file(halves, folder / f"{channel}.safetensors")
        progress((done + 1) / len(networks))
    np.save(folder / PROBE_FILE, encoder.encode([PROBE])[0])


def build_labeller(
    starter: Path, encoder: Encoder, folder: Path, examples: Sequence[Example] = (), seed: int = 0
) -> None:
    """Write what `Labeller` loads: the starter, moved a little towards any `examples`."""
    torch.manual_seed(seed)
    labels = [example.label for example in examples]
    networks = load_networks(starter, encoder)
    for channel, network in networks.items():
        if len(networks) == 1:
            network.get_buffer("say").fill_(1)
        if examples:
            tokens = inputs(channel, [example.text for example in examples], encoder)
            rate = ADAPTING_RATES[channel]
            teach(network, tokens, labels, rate, random.Random(seed), lambda _: None)
        sample = torch.from_numpy(inputs(channel, [PROBE], encoder)[0])[None]
        export_int8(network.eval(), {"tokens": sample}, folder / f"{channel}.onnx")
