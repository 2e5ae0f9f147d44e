"""The network on disk: weights to train from, and the two graphs that serve it."""

import json
from dataclasses import asdict
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from chatbots.engine.emotion.network import Encoder, Reading, ResponseModel
from chatbots.engine.emotion.presets import Sizes
from chatbots.engine.emotion.served import READ_FILE, STEP_FILE
from chatbots.engine.neural.export import export_int8


def save(model: ResponseModel, folder: Path) -> None:
    (folder / "sizes.json").write_text(json.dumps(asdict(model.sizes)))
    halves = {name: value.half() for name, value in model.state_dict().items()}
    save_file(halves, folder / "network.safetensors")


def load(folder: Path) -> ResponseModel:
    model = ResponseModel(Sizes(**json.loads((folder / "sizes.json").read_text())))
    model.load_state_dict(load_file(folder / "network.safetensors"))
    return model


def unpadded_reading(encoder: Encoder, source: Tensor) -> Reading:
    return Reading(source, encoder.gru(encoder.embed(source))[0])


class Read(nn.Module):
    """All that is computed once for a question."""

    def __init__(self, model: ResponseModel) -> None:
        super().__init__()
        self.model = model

    def forward(self, source: Tensor) -> tuple[Tensor, ...]:
        model, decoder = self.model, self.model.decoder
        reading = estimated = unpadded_reading(model.encoder, source)
        if model.estimator_encoder:
            estimated = unpadded_reading(model.estimator_encoder, source)
        keys = decoder.attention.key(reading.states)
        return reading.states, keys, decoder.first_state(reading), model.estimator(estimated)


class NextToken(nn.Module):
    """One decoding step, for K hypotheses about one question."""

    def __init__(self, model: ResponseModel) -> None:
        super().__init__()
        self.model = model
        # The quantiser passes over a matrix that is also the embedding table.
        self.output = nn.Parameter(model.encoder.words.weight.detach().T.contiguous())

    def forward(
        self,
        source: Tensor,
        states: Tensor,
        keys: Tensor,
        previous: Tensor,
        emotions: Tensor,
        state: Tensor,
    ) -> tuple[Tensor, Tensor]:
        reading, decoder = Reading(source, states), self.model.decoder
        state, seen = decoder.step(reading, keys, state, self.model.given(previous, emotions))
        next_ = decoder.predict(reading, seen[None], self.output)
        is_token = source[0, :, None] == torch.arange(self.output.shape[1])  # (S, vocabulary)
        mixed = next_.logits.softmax(2) * next_.written_share + next_.copied @ is_token.float()
        return (mixed[0] + 1e-12).log(), state


@torch.no_grad()
def export(model: ResponseModel, folder: Path) -> None:
    source, three = torch.ones(1, 5, dtype=torch.long), torch.ones(3, dtype=torch.long)
    export_int8(Read(model), {"source": source}, folder / READ_FILE)
    states, keys, state, _ = Read(model)(source)
    example = {"source": source, "states": states, "keys": keys, "previous": three}
    example |= {"emotions": three.clone(), "state": state.repeat(3, 1)}
    export_int8(NextToken(model), example, folder / STEP_FILE)
