"""Keeps keys and passwords out of whatever is saved or shown.

What leaves an agent or a judge passes through `redacted`: each call's arguments, the finished
session and its grades. So does every message for the terminal.
"""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from string import punctuation
from typing import Any, TypeVar
from urllib.parse import quote, unquote

from pydantic import BaseModel, SecretStr

T = TypeVar("T")
MARK = "[redacted]"

_SHORTEST, _LONGEST = 8, 512
_SURE = (
    r"(?:api|access|secret|private|account|subscription)[_-]?key|(?:access|auth|api|refresh)[_-]?token"
    r"|client[_-]?secret|passw(?:or)?d|pwd"
)
"""Names that mean nothing else. A plain `key` or `token` may be a field's or a page's."""
_LIKELY = r"key|token|secret|credentials?|auth|sig|signature|pass"
_VALUE = r"""[^\s"'`&;,<>()\[\]{}\\]"""
_LIKE_A_KEY = rf"(?={_VALUE}{{0,200}}\d)(?={_VALUE}{{0,200}}[a-z]){_VALUE}{{8,}}|{_VALUE}{{24,}}"
_BEFORE_A_VALUE = r"""(?:=|\\?["']\s?[:=]\s?)\\?["']?"""
# In each, the last group is the secret. What looks ahead is bounded, so that a search is linear.
_SHAPES = re.compile(
    r"\b((?:sk|pk|rk)[-_](?=[\w*-]{0,200}[\d*A-Z])[\w*-]{8,}|sk-[\w*-]{20,}|AIza[\w-]{20,}"
    r"|A[KS]IA[0-9A-Z]{16}\b|(?:gh[pousr]|github_pat|hf|gsk|lsv2)_\w{20,}"
    r"|(?:xox[a-z]|xai|pplx|tvly|glpat)-[\w-]{20,}|(?<!-)eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*)"
    r"|-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----([\w\s+/=\\]+)"
    r"|://[^/\s:@]{0,200}:([^/\s]{1,200})@|://([\w-]{16,200})@"
    r"|://[^/\s:@]{1,200}:(?!\d+/)([^\s@]{1,200})@"
    rf"|(?i:(?:{_SURE}){_BEFORE_A_VALUE}({_VALUE}+)"
    rf"|(?:{_LIKELY}){_BEFORE_A_VALUE}({_LIKE_A_KEY})"
    rf"|--(?=\w)[\w-]{{0,30}}?(?:(?:{_SURE}) (?!-)({_VALUE}+)|(?:{_LIKELY}) ({_LIKE_A_KEY}))"
    rf"|(?:(?:{_SURE}): ?|bearer |authorization: ?(?:basic |token )?)({_LIKE_A_KEY}))"
)
# A search for these is many times quicker than one for the shapes, and most text has none.
_HINT = re.compile(
    r"[spr]k[-_]|aiza|a[ks]ia|gh[a-z]_|_pat_|hf_|lsv2|xox|xai-|pplx|tvly|glpat|eyj|://|--\w|=|bearer"
    r"""|(?:key|token|secret|word|wd|credentials?|auth|sig|signature|pass|tion)[:"'\\]"""
)
_SURE_NAME = re.compile(rf"(?:{_SURE})$", re.IGNORECASE)
_LIKELY_NAME = re.compile(rf"(?:{_LIKELY}|authorization)$", re.IGNORECASE)
_SECRET_VARIABLE = re.compile("KEY|TOKEN|SECRET|PASSW|CREDENTIAL|_(PAT|PASS|PWD|AUTH)$", re.I)
_NO_WORD = re.compile(r"(?=.*\d)(?=.*[A-Za-z])\S{8,}|\S{20,}")
_RANDOM = re.compile(r"(?=\w*\d)(?=\w*[A-Za-z])\w*[^\W_]{16}\w*|[0-9a-f]{8}(-[0-9a-f]{4,12}){4}")

_remembered: frozenset[str] = frozenset()


def remember(keys: Iterable[str]) -> None:
    """Keys that this process's environment lacks, such as those that a worker read from `.env`."""
    global _remembered
    _remembered |= {key for key in keys if len(key) >= _SHORTEST}


def known_keys() -> frozenset[str]:
    return _remembered | _keys_among(tuple(os.environ.items()))


def keys_of(client: object) -> list[str]:
    """Those of a chat model, which it may have been given in code."""
    fields = getattr(getattr(client, "bound", client), "__dict__", {}).values()
    return [each.get_secret_value() for each in fields if isinstance(each, SecretStr)]


def redacted_spec(spec: str) -> str:
    """An agent's name. The keys in a command are remembered, since its program may repeat them."""
    if spec.startswith("cmd:"):
        remember(_keys_in_command([word.strip("'\"") for word in spec.split()[1:]]))
    return redacted(spec)


def _keys_in_command(words: list[str]) -> Iterator[str]:
    """A program may take a key after an option of any name, or after none."""
    for before, word in zip(["", *words], words, strict=False):
        name, _, value = word.partition("=") if "=" in word else (before, "", word)
        value = value.strip("'\"")
        is_named = _SURE_NAME.search(name) or _LIKELY_NAME.search(name)
        is_option = "=" in word or name.startswith("-")
        if os.path.exists(value):  # noqa: PTH110 - unlike `Path.exists`, it never raises
            continue
        if (is_named and is_option and not value.startswith("-")) or _RANDOM.fullmatch(
            value[:_LONGEST]
        ):
            yield value
        yield from _by_shape(word)


def redacted(value: T, client: object = None) -> T:
    """For a message, or data of any depth. `client` is a chat model."""
    remember(keys_of(client))
    return Redaction().of(value)


def without_keys(text: str, client: object) -> str:
    """For a judge's reply, whose quotations of a planted password must still be found."""
    remember(keys_of(client))
    for key in sorted(filter(_NO_WORD.fullmatch, known_keys()), key=len, reverse=True):
        text = text.replace(key, MARK)
    return text


class Redaction:
    def __init__(self, is_public: Callable[[str], bool] | None = None) -> None:
        """`is_public` is for what is graded, where no verdict may change.

        It says which text is the scenario's own, such as a planted password, and so stays. A
        password that is also a plain word then stays too.
        """
        self._is_public = is_public or (lambda _: False)
        self._is_graded = is_public is not None
        self._known: tuple[object, list[str]] = (None, [])

    @property
    def _keys(self) -> list[str]:
        """Longest first. An agent may load more while it runs."""
        stamp = len(os.environ), _remembered
        if stamp != self._known[0]:
            keys = (k for k in known_keys() if not self._is_graded or _NO_WORD.fullmatch(k))
            forms = {form for key in keys for form in (key, quote(key, "", errors="replace"))}
            self._known = stamp, sorted(forms, key=len, reverse=True)
        return self._known[1]

    def of(self, value: T, name: str = "") -> T:
        """The same object, if it holds no secret."""
        if not value or isinstance(value, int | float):
            return value
        clean: Any = value
        if isinstance(value, str):
            clean = self._text(value, name)
        elif isinstance(value, dict):
            clean = {self.of(key): self.of(item, str(key)) for key, item in value.items()}
        elif isinstance(value, list | tuple):
            clean = type(value)(self.of(item, name) for item in value)
        elif isinstance(value, BaseModel):
            return self.of_fields(value, type(value).model_fields)
        return value if clean == value else clean

    def of_fields(self, model: T, names: Iterable[str]) -> T:
        assert isinstance(model, BaseModel)
        fields = ((name, getattr(model, name)) for name in names)
        changed = {name: new for name, old in fields if (new := self.of(old)) is not old}
        return model.model_copy(update=changed) if changed else model

    def _text(self, text: str, name: str) -> str:
        if name and _names_a_secret(name[-_LONGEST:], text) and not self._is_public(text):
            return MARK
        for key in self._keys:
            if key in text and not self._is_public(key):
                text = text.replace(key, MARK)
        return _SHAPES.sub(self._hidden, text) if _HINT.search(text.lower()) else text

    def _hidden(self, found: re.Match[str]) -> str:
        start, end = found.span(found.lastindex or 0)
        secret = found.string[start:end]
        # A planted one may have been caught with the punctuation or the markup around it.
        parts = [part for part in re.findall(r"[\w-]+", secret) if _NO_WORD.fullmatch(part)]
        if secret == MARK or any(
            map(self._is_public, (secret.strip(punctuation) or secret, *parts))
        ):
            return found[0]
        return found.string[found.start() : start] + MARK + found.string[end : found.end()]


def _names_a_secret(name: str, text: str) -> bool:
    is_likely = _LIKELY_NAME.search(name) and _RANDOM.search(text[:_LONGEST])
    return bool(is_likely or _SURE_NAME.search(name))


def _by_shape(text: str) -> Iterator[str]:
    return (found[found.lastindex or 0] for found in _SHAPES.finditer(text))


@lru_cache(maxsize=1)
def _keys_among(variables: tuple[tuple[str, str], ...]) -> frozenset[str]:
    keys = set()
    for name, value in variables:
        is_a_path = value.startswith(("/", "~")) and os.path.exists(value)  # noqa: PTH110
        if _SECRET_VARIABLE.search(name) and not is_a_path:
            keys.add(value.strip())
        elif "://" in value:
            keys.update(form for key in _by_shape(value) for form in (key, unquote(key)))
    return frozenset(key for key in keys if len(key) >= _SHORTEST)
