"""From PyTorch to int8 ONNX, which answers several times faster on a processor."""

import logging
import tempfile
import warnings
from pathlib import Path

import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn


def export_int8(model: nn.Module, example: dict[str, Tensor], target: Path) -> None:
    """The first two axes of each input, batch and length, may vary."""
    axes = {
        name: {at: f"{name}_{at}" for at in range(min(2, x.ndim))} for name, x in example.items()
    }
    with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings(action="ignore"):
        exact = Path(scratch) / "exact.onnx"
        # The tracing exporter takes a second, where the default one takes a minute.
        torch.onnx.export(
            model,
            tuple(example.values()),
            exact,
            input_names=list(example),
            dynamic_axes=axes,
            dynamo=False,
        )
        # The quantiser advises pre-processing, through the root logger, on every call.
        logging.disable(logging.WARNING)
        try:
            # Without reduce_range the sums overflow on processors that lack VNNI.
            quantize_dynamic(
                exact, target, op_types_to_quantize=["MatMul"], per_channel=True, reduce_range=True
            )
        finally:
            logging.disable(logging.NOTSET)
