"""One Transformer for p(A|Q), p(Q|A) and p(A): the source's first token says which."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from chatbots.engine.neural.subwords import MAX_TOKENS, Mark

BLOCKED = -1e4


@dataclass(frozen=True)
class Sizes:
    vocabulary: int
    width: int = 256
    heads: int = 4
    hidden: int = 640
    layers: int = 2


class Attention(nn.Module):
    """Written out because the fused kernel's backward pass is slower on short sentences."""

    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.head_shape = (sizes.heads, sizes.width // sizes.heads)
        self.norm = nn.LayerNorm(sizes.width)
        self.query, self.key, self.value, self.out = (
            nn.Linear(sizes.width, sizes.width, bias=False) for _ in range(4)
        )

    def split(self, states: Tensor) -> Tensor:  # (B, T, width) -> (B, heads, T, width / heads)
        return states.reshape(states.shape[0], -1, *self.head_shape).transpose(1, 2)

    def forward(self, states: Tensor, mask: Tensor, memory: Tensor | None = None) -> Tensor:
        normed = self.norm(states)
        memory = normed if memory is None else memory
        query = self.split(self.query(normed)) * self.head_shape[1] ** -0.5
        weights = (query @ self.split(self.key(memory)).transpose(2, 3) + mask).softmax(-1)
        mixed = (weights @ self.split(self.value(memory))).transpose(1, 2).flatten(2)
        attended: Tensor = self.out(mixed)
        return states + attended


class Layer(nn.Module):
    def __init__(self, sizes: Sizes, reads_source: bool) -> None:
        super().__init__()
        self.own = Attention(sizes)
        self.source = Attention(sizes) if reads_source else None
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(sizes.width),
            nn.Linear(sizes.width, sizes.hidden, bias=False),
            nn.ReLU(),
            nn.Linear(sizes.hidden, sizes.width, bias=False),
        )

    def forward(
        self, states: Tensor, mask: Tensor, memory: Tensor | None, memory_mask: Tensor | None
    ) -> Tensor:
        states = self.own(states, mask)
        if self.source is not None:
            states = self.source(states, memory_mask, memory)
        result: Tensor = states + self.feed_forward(states)
        return result


class Seq2Seq(nn.Module):
    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.sizes = sizes
        self.tokens = nn.Embedding(sizes.vocabulary, sizes.width)
        self.positions = nn.Embedding(MAX_TOKENS, sizes.width)
        self.encoder = nn.ModuleList(Layer(sizes, False) for _ in range(sizes.layers))
        self.decoder = nn.ModuleList(Layer(sizes, True) for _ in range(sizes.layers))
        self.encoder_norm = nn.LayerNorm(sizes.width)
        self.decoder_norm = nn.LayerNorm(sizes.width)
        self.pointer = nn.Linear(sizes.width, sizes.width, bias=False)
        self.copy_gate = nn.Linear(sizes.width, 1)
        nn.init.normal_(self.tokens.weight, std=0.03)
        nn.init.normal_(self.positions.weight, std=0.02)

    def embed(self, ids: Tensor) -> Tensor:
        summed: Tensor = self.tokens(ids) + self.positions(torch.arange(ids.shape[1]))
        return summed * float(self.sizes.width**0.5)

    def output_matrix(self) -> Tensor:
        return self.tokens.weight.T

    def forward(self, source: Tensor, target: Tensor) -> Tensor:
        """Log probability of each target token, 0 at padding: (B, S), (B, T) -> (B, T)."""
        source_mask = (source == Mark.PAD.value)[:, None, None, :] * BLOCKED
        memory = self.embed(source)
        for layer in self.encoder:
            memory = layer(memory, source_mask, None, None)
        memory = self.encoder_norm(memory)

        steps = torch.arange(target.shape[1])
        future_mask = (steps[None, :] > steps[:, None]) * BLOCKED
        states = self.embed(torch.cat([source[:, :1], target[:, :-1]], dim=1))
        for layer in self.decoder:
            states = layer(states, future_mask, memory, source_mask)
        states = self.decoder_norm(states)

        written = (states @ self.output_matrix()).log_softmax(-1).gather(2, target[:, :, None])
        # Answers echo their question's rare words, which a small model cannot spell from memory.
        pointing = self.pointer(states) @ memory.transpose(1, 2) * self.sizes.width**-0.5
        pointing = (pointing + source_mask[:, 0]).softmax(-1)  # (B, T, S)
        copied = (pointing * (target[:, :, None] == source[:, None, :])).sum(-1, keepdim=True)
        gate = self.copy_gate(states).sigmoid()
        mixed: Tensor = gate * copied + (1 - gate) * written.exp()
        return (mixed[:, :, 0] + 1e-12).log() * (target != Mark.PAD.value)


class ServedSeq2Seq(Seq2Seq):
    """The quantiser passes over a matrix that is also the embedding table, so this unties it."""

    def __init__(self, model: Seq2Seq) -> None:
        super().__init__(model.sizes)
        self.load_state_dict(model.state_dict())
        self.output = nn.Parameter(model.output_matrix().detach().contiguous())

    def output_matrix(self) -> Tensor:
        return self.output


def save(model: Seq2Seq, folder: Path) -> None:
    (folder / "seq2seq.json").write_text(json.dumps(asdict(model.sizes)))
    halves = {name: value.half() for name, value in model.state_dict().items()}
    save_file(halves, folder / "seq2seq.safetensors")


def load(folder: Path) -> Seq2Seq:
    model = Seq2Seq(Sizes(**json.loads((folder / "seq2seq.json").read_text())))
    model.load_state_dict(load_file(folder / "seq2seq.safetensors"))
    return model
