"""The reader's pretrained model and tokenizer. It imports no NumPy, so it can start early."""

import threading
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import Any

from mootbox.kit._hub import HubModel

MODEL = HubModel(
    "cross-encoder/nli-MiniLM2-L6-H768",
    "b95119ce93d3e065de6214e38cd4a97b0f2f2c6d",
    "model.safetensors",
    "ec9c5b6a08b60d7a01b465c7ed44b496244dfd1bed3274c95875a74cea89ab35",
    megabytes=330,
)
_MAX_TOKENS = 512
_loading = threading.Lock()


def tokenizer() -> Any:
    with _loading:
        return _load()


def start_loading() -> None:
    """Building the tokenizer is native work, which can go on while Python imports the rest."""

    def load() -> None:
        with suppress(Exception):  # whoever needs it will meet the same fault, and report it
            if MODEL.last_found():
                tokenizer()

    import_module("tokenizers")
    threading.Thread(target=load).start()


@cache
def _load() -> Any:
    return MODEL.tokenizer(_MAX_TOKENS)
