"""The sentence encoder in PyTorch: fetching it, and building the files that serve it."""

import shutil
from pathlib import Path

import numpy as np
import torch
import transformers
from huggingface_hub import (
    get_hf_file_metadata,
    hf_hub_download,
    hf_hub_url,
    try_to_load_from_cache,
)
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.nn.functional import normalize

from chatbots.engine.errors import EncoderUnavailableError
from chatbots.engine.neural.encoder_difference import apply_tuning
from chatbots.engine.neural.export import export_int8

PUBLISHED_FILES = ["config.json", "tokenizer.json", "model.safetensors"]


def download(name: str, file: str) -> Path:
    if isinstance(cached := try_to_load_from_cache(name, file), str):
        return Path(cached)
    # One try, with a time limit. On a hub that accepts and never answers, `hf_hub_download` alone
    # would retry for minutes, and `snapshot_download` would wait for ever.
    get_hf_file_metadata(hf_hub_url(name, file))
    return Path(hf_hub_download(name, file))


def fetch_published(name: str) -> Path:
    """The folder of a BERT-style model, given as a folder or by its name on the hub."""
    folder = Path(name)
    if not folder.is_dir():
        try:
            for file in PUBLISHED_FILES:
                folder = download(name, file).parent
        # The hub's client raises its own, its HTTP library's and the system's errors.
        except Exception as error:
            raise EncoderUnavailableError(f"{name} could not be downloaded: {error}") from error
    if missing := [file for file in PUBLISHED_FILES if not (folder / file).is_file()]:
        raise EncoderUnavailableError(f"{name} lacks {', '.join(missing)}")
    return folder


class SentenceModel(nn.Module):
    """Mean-pooled vectors compare wordings; the two heads turn them into asker and answerer."""

    def __init__(self, published: Path) -> None:
        super().__init__()
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self.body = transformers.AutoModel.from_pretrained(
            published, attn_implementation="eager", add_pooling_layer=False
        )
        self.body.get_input_embeddings().requires_grad_(False)
        self.question_head = nn.Parameter(torch.eye(self.body.config.hidden_size))
        self.answer_head = nn.Parameter(torch.eye(self.body.config.hidden_size))
        # Dropout stays off: it is slow on a processor, and two epochs do not overfit.
        self.eval()

    def tunable(self) -> dict[str, Tensor]:
        return {name: value for name, value in self.named_parameters() if value.requires_grad}

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:  # (B, T), (B, T) -> (B, width)
        states = self.body(input_ids=ids, attention_mask=mask).last_hidden_state
        return normalize((states * mask[:, :, None]).sum(1))


class ServedModel(nn.Module):
    """Takes word embeddings of sentences of one length, so it needs no table and no mask."""

    def __init__(self, model: SentenceModel) -> None:
        super().__init__()
        self.body = model.body
        self.eval()

    def forward(self, embedded: Tensor) -> Tensor:  # (B, T, width) -> (B, T, width)
        embedded = self.body.embeddings(inputs_embeds=embedded)
        states: Tensor = self.body.encoder(embedded).last_hidden_state
        return states


def build_encoder(name: str, tuning: Path | None, folder: Path) -> None:
    """Write what `SentenceEncoder` loads."""
    published = fetch_published(name)
    model = SentenceModel(published)
    if tuning:
        apply_tuning(model.tunable(), tuning)
    embeddings = model.body.get_input_embeddings().weight.detach()
    np.save(folder / "embeddings.npy", embeddings.half().numpy())
    heads = {"question_head": model.question_head.data, "answer_head": model.answer_head.data}
    save_file(heads, folder / "heads.safetensors")
    shutil.copyfile(published / "tokenizer.json", folder / "tokenizer.json")
    example = {"embedded": embeddings[:10].reshape(2, 5, -1)}
    export_int8(ServedModel(model), example, folder / "encoder.onnx")
