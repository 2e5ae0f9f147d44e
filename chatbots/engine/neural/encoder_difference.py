"""An encoder's tuning, stored as a 4-bit difference from the published weights."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor

TUNING_FILE = "tuning.safetensors"
GROUP = 64


def weights_hash(weights: Mapping[str, Tensor]) -> str:
    digest = hashlib.sha256()
    for name in sorted(weights):
        digest.update(weights[name].detach().numpy().tobytes())
    return digest.hexdigest()


def save_tuning(published: Mapping[str, Tensor], tuned: Mapping[str, Tensor], folder: Path) -> None:
    stored = {}
    for name, original in published.items():
        groups = (tuned[name] - original).detach().reshape(-1, GROUP)
        step = (groups.abs().amax(1, keepdim=True) / 7).clamp(min=1e-12)
        levels = ((groups / step).round() + 8).to(torch.uint8)
        stored[name] = levels[:, ::2] * 16 + levels[:, 1::2]
        stored[f"{name}.step"] = step.bfloat16()
    save_file(stored, folder / TUNING_FILE, {"published": weights_hash(published)})


@torch.no_grad()
def apply_tuning(weights: Mapping[str, Tensor], folder: Path) -> bool:
    """Change `weights` in place, unless the tuning was made for another model."""
    with safe_open(folder / TUNING_FILE, "pt") as tuning:
        if tuning.metadata()["published"] != weights_hash(weights):
            return False
    stored = load_file(folder / TUNING_FILE)
    for name, weight in weights.items():
        levels = torch.stack([stored[name] // 16, stored[name] % 16], dim=2).flatten(1)
        weight += ((levels.float() - 8) * stored[f"{name}.step"].float()).reshape(weight.shape)
    return True
