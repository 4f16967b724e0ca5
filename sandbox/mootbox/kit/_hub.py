"""Finds a pretrained model: in the user's folder, in the hub's cache, or by downloading it once."""

import hashlib
import os
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mootbox.kit._cache import cache_dir, write_atomically
from mootbox.kit._errors import InputError

_TOKENIZER = "tokenizer.json"


@dataclass(frozen=True)
class HubModel:
    repository: str
    revision: str
    """A commit, since the repository's main branch may move on."""
    weights: str
    sha256: str
    """Stored vectors and trained heads mean nothing under other weights."""
    megabytes: int

    @property
    def name(self) -> str:
        return self.repository.partition("/")[2]

    def files(self) -> tuple[Path, Path]:
        """The tokenizer and the weights."""
        noted = self.last_found()
        found = self._supplied() or noted or (self._fetch(_TOKENIZER), self._fetch(self.weights))
        if found != noted:
            with found[1].open("rb") as weights:
                if hashlib.file_digest(weights, "sha256").hexdigest() != self.sha256:
                    raise InputError(
                        f"{found[1]} is not the {self.weights} of {self.repository} that Mootbox "
                        f"is built for (SHA-256 {self.sha256}). Delete or replace it."
                    )
            write_atomically(self._note, "\n".join(map(str, found)).encode())
        return found[0], found[1]

    def last_found(self) -> tuple[Path, ...]:
        """The files, if they were checked before and are still there."""
        lines = self._note.read_text("utf-8").split("\n") if self._note.is_file() else ()
        noted = tuple(map(Path, lines))
        return noted if len(noted) == 2 and all(path.is_file() for path in noted) else ()

    def tokenizer(self, max_tokens: int) -> Any:
        from tokenizers import Tokenizer, Truncation

        tokenizer = Tokenizer.from_file(str(self.files()[0]))
        tokenizer.padding = None
        tokenizer.truncation = Truncation(max_length=max_tokens)
        return tokenizer.compile()

    @property
    def _note(self) -> Path:
        """The hub's client is slow to import and the hash slow to take, so the outcome is noted."""
        return cache_dir("models") / self.name

    def _supplied(self) -> tuple[Path, ...]:
        root = os.environ.get("MOOTBOX_MODEL_DIR")
        for folder in (Path(root, self.name), Path(root)) if root else ():
            for weights in (folder / self.weights, folder / Path(self.weights).name):
                if weights.is_file() and (folder / _TOKENIZER).is_file():
                    return (folder / _TOKENIZER).absolute(), weights.absolute()
        return ()

    def _fetch(self, file: str) -> Path:
        from huggingface_hub import hf_hub_download, try_to_load_from_cache

        cached = try_to_load_from_cache(self.repository, file, revision=self.revision)
        if isinstance(cached, str):
            return Path(cached)
        if file == self.weights:
            print(f"Downloading {self.repository} ({self.megabytes} MB, once)...", file=sys.stderr)
        try:
            return Path(hf_hub_download(self.repository, file, revision=self.revision))
        except Exception as error:  # the hub's client passes on its transport's own exceptions
            raise InputError(
                f"The model {self.repository} is not cached and could not be downloaded from "
                f"huggingface.co ({type(error).__name__}). Copy its {_TOKENIZER} and "
                f"{self.weights} at revision {self.revision} into a folder FOLDER/{self.name}, and "
                "set MOOTBOX_MODEL_DIR to FOLDER."
            ) from error
