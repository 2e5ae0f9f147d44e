"""Section 4's network. B is the batch, S the question's length and T the answer's."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from chatbots.engine.emotion.presets import NO_EMOTION, Sizes
from chatbots.engine.emotion.vocabulary import END, PAD
from roleplay.text.emotions import EMOTIONS

BLOCKED = -1e4


class Reading(NamedTuple):
    """A question, encoded."""

    source: Tensor  # (B, S)
    states: Tensor  # h: (B, S, 2n), forward then backward

    @property
    def mask(self) -> Tensor:
        return (self.source == PAD) * BLOCKED

    @property
    def summary(self) -> Tensor:
        """The backward state of the first word: (B, n)."""
        return self.states[:, 0].chunk(2, dim=1)[1]


class Encoder(nn.Module):
    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.words = nn.Embedding(sizes.vocabulary, sizes.word)
        self.norm = nn.LayerNorm(sizes.word)
        self.gru = nn.GRU(sizes.word, sizes.encoder, batch_first=True, bidirectional=True)
        nn.init.normal_(self.words.weight, std=0.04)

    def embed(self, ids: Tensor) -> Tensor:
        embedded: Tensor = self.norm(self.words(ids))
        return embedded

    def forward(self, source: Tensor) -> Reading:
        lengths = (source != PAD).sum(1).cpu()
        packed = pack_padded_sequence(self.embed(source), lengths, True, enforce_sorted=False)
        return Reading(source, pad_packed_sequence(self.gru(packed)[0], batch_first=True)[0])


class Attention(nn.Module):
    """v·tanh(U h + W query), softmaxed over the question's words, weighs the states h."""

    def __init__(self, sizes: Sizes, query: int) -> None:
        super().__init__()
        self.key = nn.Linear(2 * sizes.encoder, sizes.attention, bias=False)
        self.query = nn.Linear(query, sizes.attention, bias=False)
        self.vector = nn.Parameter(torch.randn(sizes.attention) * sizes.attention**-0.5)

    def forward(self, reading: Reading, keys: Tensor, query: Tensor) -> Tensor:  # -> (B, 2n)
        energies = ((keys + self.query(query)[:, None]).tanh() * self.vector).sum(2)
        weights: Tensor = (energies + reading.mask).softmax(1)
        return (weights[:, None] @ reading.states)[:, 0]


class Estimator(nn.Module):
    """Eq. 2: log P(emotion of the reply | question)."""

    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.start = nn.Linear(sizes.encoder, sizes.encoder, bias=False)
        self.attention = Attention(sizes, sizes.encoder)
        self.classes = nn.Linear(2 * sizes.encoder, len(EMOTIONS))

    def forward(self, reading: Reading) -> Tensor:  # -> (B, emotions)
        keys = self.attention.key(reading.states)
        pooled = self.attention(reading, keys, self.start(reading.summary).tanh())
        scores: Tensor = self.classes(pooled)
        return scores.log_softmax(1)


class Prediction(NamedTuple):
    """The next token is written or copied, so `written` and `copied` sum to 1 together."""

    logits: Tensor  # (B, T, vocabulary)
    copied: Tensor  # (B, T, S)

    @property
    def written_share(self) -> Tensor:
        return 1 - self.copied.sum(2, keepdim=True)


class Decoder(nn.Module):
    """Eq. 4: s_t = f(s_t-1, y_t-1, c_t, V) and p(y_t) = g(y_t-1, s_t, c_t, V)."""

    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        context, given = 2 * sizes.encoder, sizes.word + sizes.emotion
        self.emotions = nn.Embedding(NO_EMOTION + 1, sizes.emotion)
        self.start = nn.Linear(sizes.encoder, sizes.decoder, bias=False)
        self.attention = Attention(sizes, sizes.decoder)
        self.gru = nn.GRUCell(given + context, sizes.decoder)
        # Answers echo their question's rare words, which a small model cannot spell from memory.
        self.pointer = nn.Linear(sizes.decoder, context, bias=False) if sizes.copies else None
        self.hidden = nn.Linear(given + sizes.decoder + context * (1 + sizes.copies), sizes.readout)
        self.gate = nn.Linear(sizes.readout, 1)
        self.readout = nn.Sequential(nn.Linear(sizes.readout, sizes.word), nn.LayerNorm(sizes.word))

    def first_state(self, reading: Reading) -> Tensor:
        state: Tensor = self.start(reading.summary)
        return state.tanh()

    def step(
        self, reading: Reading, keys: Tensor, state: Tensor, given: Tensor
    ) -> tuple[Tensor, Tensor]:
        """`given` is y_t-1 beside V. Returns s_t, and all that g reads."""
        inputs = torch.cat([given, self.attention(reading, keys, state)], dim=1)
        state = self.gru(inputs, state)
        return state, torch.cat([inputs, state], dim=1)

    def predict(self, reading: Reading, seen: Tensor, output: Tensor) -> Prediction:
        """`seen` is (B, T, …) from `step`, and `output` the (word, vocabulary) matrix."""
        if self.pointer is None:
            logits = self.readout(self.hidden(seen).relu()) @ output
            return Prediction(logits, torch.zeros_like(seen[:, :, :1] * reading.source[:, None]))
        query = self.pointer(seen[:, :, -self.gru.hidden_size :])
        energies = query @ reading.states.transpose(1, 2) * query.shape[2] ** -0.25
        pointing = (energies + reading.mask[:, None]).softmax(2)  # (B, T, S)
        hidden = self.hidden(torch.cat([seen, pointing @ reading.states], dim=2)).relu()
        return Prediction(self.readout(hidden) @ output, self.gate(hidden).sigmoid() * pointing)


class ResponseModel(nn.Module):
    """All five variants, which differ in the emotions fed and in the estimator's encoder."""

    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.sizes = sizes
        self.encoder = Encoder(sizes)
        self.decoder = Decoder(sizes)
        self.estimator = Estimator(sizes)
        # Set for two-step training. Without it the estimator shares the generator's encoder.
        self.estimator_encoder: Encoder | None = None

    def given(self, previous: Tensor, emotions: Tensor) -> Tensor:
        return torch.cat([self.encoder.embed(previous), self.decoder.emotions(emotions)], dim=-1)

    def forward(self, source: Tensor, target: Tensor, emotions: Tensor) -> tuple[Tensor, Tensor]:
        """log P(emotion | question), (B, emotions), and log p(y_t), (B, T), 0 at padding."""
        reading = self.encoder(source)
        estimated = self.estimator_encoder(source) if self.estimator_encoder else reading
        return self.estimator(estimated), self.likelihoods(reading, target, emotions)

    def likelihoods(self, reading: Reading, target: Tensor, emotions: Tensor) -> Tensor:
        previous = torch.cat([torch.full_like(target[:, :1], END), target[:, :-1]], dim=1)
        keys, state = self.decoder.attention.key(reading.states), self.decoder.first_state(reading)
        steps = []
        for given in self.given(previous, emotions[:, None].expand_as(target)).unbind(1):
            state, seen = self.decoder.step(reading, keys, state, given)
            steps.append(seen)
        next_ = self.decoder.predict(reading, torch.stack(steps, 1), self.encoder.words.weight.T)
        wanted = target[:, :, None]
        written = next_.logits.log_softmax(2).gather(2, wanted).exp() * next_.written_share
        copied = (next_.copied * (wanted == reading.source[:, None])).sum(2, keepdim=True)
        return ((written + copied)[:, :, 0] + 1e-12).log() * (target != PAD)
