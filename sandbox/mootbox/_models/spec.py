"""What an agent's or judge's SPEC names: a provider's chat model, or a Python object."""

import importlib
import importlib.util
import logging
import os
import sys
from dataclasses import dataclass
from functools import cache, reduce
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, TypeGuard

from mootbox.kit import InputError, did_you_mean

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel


@dataclass(frozen=True)
class _Provider:
    module: str
    model_class: str
    extra: str | None
    keys: tuple[str, ...]
    endpoints: tuple[str, ...]
    """The variables that point its client at another server."""


_GOOGLE = _Provider(
    "langchain_google_genai",
    "ChatGoogleGenerativeAI",
    "google",
    ("GOOGLE_API_KEY", "GEMINI_API_KEY"),
    ("GOOGLE_GEMINI_BASE_URL",),
)
_PROVIDERS = {
    "openai": _Provider(
        "langchain_openai",
        "ChatOpenAI",
        None,
        ("OPENAI_API_KEY",),
        ("OPENAI_BASE_URL", "OPENAI_API_BASE"),
    ),
    "anthropic": _Provider(
        "langchain_anthropic",
        "ChatAnthropic",
        "anthropic",
        ("ANTHROPIC_API_KEY",),
        ("ANTHROPIC_BASE_URL", "ANTHROPIC_API_URL"),
    ),
    "google": _GOOGLE,
    "google_genai": _GOOGLE,
    "ollama": _Provider("langchain_ollama", "ChatOllama", "ollama", (), ("OLLAMA_HOST",)),
}


def names_a_provider(spec: str) -> bool:
    return ":" in spec and spec.partition(":")[0] in _PROVIDERS


def endpoint_of(model: object) -> str:
    """Where the environment sends a `provider:model`, or might send a chat model of any kind."""
    is_spec = isinstance(model, str)
    providers = [_PROVIDERS[str(model).partition(":")[0]]] if is_spec else _PROVIDERS.values()
    return " ".join(os.environ.get(name, "") for each in providers for name in each.endpoints)


def is_chat_model(value: object) -> "TypeGuard[BaseChatModel]":
    """Whoever has made one has imported LangChain, so nobody else pays for that import."""
    module = sys.modules.get("langchain_core.runnables.base")
    return (
        module is not None and isinstance(value, module.Runnable) and hasattr(value, "bind_tools")
    )


def chat_model(spec: str, timeout: float, **options: Any) -> "BaseChatModel":
    """The client for `provider:model`. It never retries: the harness does, and knows why."""
    name, _, model = spec.partition(":")
    provider = _PROVIDERS[name]
    if not model:
        raise InputError(f"'{spec}' names no model. Write {name}:MODEL.")
    try:
        model_class = getattr(importlib.import_module(provider.module), provider.model_class)
    except ImportError as error:
        raise InputError(
            f"{spec} needs the '{provider.extra}' extra. Install it with: "
            f"pip install {provider.module.replace('_', '-')}"
        ) from error
    has_key = any(map(os.environ.get, provider.keys))
    if name == "openai":
        options["use_responses_api"] = False
        if base_url := os.environ.get("OPENAI_BASE_URL"):
            # A local server usually wants no key, but the client insists on one.
            options |= {"base_url": base_url} | ({} if has_key else {"api_key": "none"})
            has_key = True
    if provider.keys and not has_key:
        raise InputError(f"{spec} needs a key. Set {provider.keys[0]}.")
    if provider is _GOOGLE:
        # It warns, for each tool in each request, that Gemini has no `additionalProperties`.
        logging.getLogger("langchain_google_genai._function_utils").setLevel(logging.ERROR)
    if name == "ollama":
        options["client_kwargs"] = {"timeout": timeout}
    else:
        options |= {"timeout": timeout, "max_retries": 0}
    client: BaseChatModel = model_class(model=model, **options)
    return client


def python_object(spec: str, role: str, by_own_name: bool = False) -> Any:
    """The object that `file.py:name` or `package.module:name` names.

    `by_own_name` imports a file as `import` would, so that a child process can find it too.
    """
    where, _, name = spec.rpartition(":")
    if not where or not name:
        raise InputError(
            f"Unknown {role} '{spec}'. Write provider:model, file.py:name or package.module:name; "
            "`--help` lists the other forms."
        )
    try:
        is_file = where.endswith(".py")
        module = _import_file(Path(where).resolve(), by_own_name) if is_file else _import(where)
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        raise InputError(f"Cannot import {where}: {type(error).__name__}: {error}") from error
    try:
        return reduce(getattr, name.split("."), module)
    except AttributeError as error:
        hint = did_you_mean(name, (each for each in vars(module) if not each.startswith("_")))
        raise InputError(f"{where} has no '{name}'. {hint}") from error


def _import(name: str) -> ModuleType:
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        if error.name != name or "." in name:
            raise
        raise InputError(
            f"'{name}' is neither a model provider nor a Python module. "
            f"{did_you_mean(name, _PROVIDERS)}"
        ) from error


@cache
def _import_file(path: Path, by_own_name: bool) -> ModuleType:
    if not path.is_file():
        raise InputError(f"{path}: no such file (not found).")
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    if by_own_name and path.stem.isidentifier() and path.stem not in sys.modules:
        found = importlib.util.find_spec(path.stem)
        if found and found.origin and Path(found.origin).resolve() == path:
            return importlib.import_module(path.stem)
    # A file called `json.py` or `agent.py` must not displace a module of that name.
    name = f"_mootbox_user_{_import_file.cache_info().misses}_{path.stem}"
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec is not None and spec.loader is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
