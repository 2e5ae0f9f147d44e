"""Running exported models."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import onnxruntime

ALL_CORES = 0


def open_session(model: Path, threads: int) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    # Spinning threads would take the cores from the web processes.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def batches_by_length(lengths: Sequence[int], size: int) -> Iterator[list[int]]:
    """Positions in batches of one length each, which need no padding."""
    positions = defaultdict(list)
    for position, length in enumerate(lengths):
        positions[length].append(position)
    for equal in positions.values():
        yield from (equal[start : start + size] for start in range(0, len(equal), size))
