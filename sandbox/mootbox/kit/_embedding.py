"""MiniLM sentence vectors for retrieval. It runs on ONNX, with no torch."""

import threading
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from mootbox.kit._hub import HubModel
from mootbox.kit._progress import track
from mootbox.kit._text import well_formed

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_MODEL = HubModel(
    "Xenova/all-MiniLM-L6-v2",
    "751bff37182d3f1213fa05d7196b954e230abad9",
    "onnx/model.onnx",
    "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
    megabytes=90,
)
_DIMENSIONS = 384
_MAX_TOKENS = 256
_SLOW_FROM = 100
_loading = threading.Lock()


def embed(texts: Sequence[str], description: str = "Embedding") -> "NDArray[np.float32]":
    """A unit vector for each text (of its first 256 tokens), the same whatever else is asked.

    The model downloads on first use. A long job shows a progress bar with the description.
    """
    import numpy as np

    vectors = np.empty((len(texts), _DIMENSIONS), np.float32)
    if not texts:
        return vectors
    with _loading:
        tokenizer, model = _load()
    # One at a time: padding a batch changes the last digits, and is no quicker on a CPU.
    for row, text in enumerate(track(texts, description) if len(texts) >= _SLOW_FROM else texts):
        ids = np.array([tokenizer.encode(well_formed(text[: _MAX_TOKENS * 40])).ids], np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": ids * 0}
        vectors[row] = model.run(None, feed)[0][0].mean(axis=0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors


@cache
def _load() -> tuple[Any, Any]:
    model_path = _MODEL.files()[1]
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.log_severity_level = 3
    model = onnxruntime.InferenceSession(str(model_path), options, ["CPUExecutionProvider"])
    return _MODEL.tokenizer(_MAX_TOKENS), model
