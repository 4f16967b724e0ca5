"""The chat model that `provider:model,KEY=VALUE` names."""

import importlib
import json
import logging
import os
import re
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias, TypeGuard
from urllib.parse import urlsplit

from mootbox.kit import InputError, did_you_mean

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

Options: TypeAlias = dict[str, Any]
_NEXT_PARAMETER = re.compile(r",\s*(?=[\w-]+=)")
_AZURE_VERSION = "2025-04-01-preview"
"""One that has both Chat Completions and Responses."""


def _openai(spec: "ModelSpec", timeout: float) -> Options:
    options: Options = {"timeout": timeout, "max_retries": 0}
    given = spec.parameters.get("base_url")
    url = given or os.environ.get("OPENAI_BASE_URL") or os.environ.get("OPENAI_API_BASE")
    if url:
        options["base_url"] = url
    if not url or f".{urlsplit(url).hostname}".endswith(".api.openai.com"):
        _require(spec, "a key", "OPENAI_API_KEY")
        return options | {"use_responses_api": True}
    # Most other servers speak Chat Completions alone. The client insists on a key that they ignore.
    return options | {"use_responses_api": False, "api_key": os.getenv("OPENAI_API_KEY") or "none"}


def _azure(spec: "ModelSpec", timeout: float) -> Options:
    if "azure_endpoint" not in spec.parameters:
        _require(spec, "its resource's URL", "AZURE_OPENAI_ENDPOINT")
    _require(spec, "a key", "AZURE_OPENAI_API_KEY", "AZURE_OPENAI_AD_TOKEN")
    return {
        "azure_deployment": spec.model,
        "api_version": os.environ.get("OPENAI_API_VERSION") or _AZURE_VERSION,
        # Both would otherwise be taken from OpenAI's own variables.
        "api_key": os.environ.get("AZURE_OPENAI_API_KEY"),
        "base_url": None,
        "use_responses_api": False,
        "timeout": timeout,
        "max_retries": 0,
    }


def _anthropic(spec: "ModelSpec", timeout: float) -> Options:
    _require(spec, "a key", "ANTHROPIC_API_KEY")
    return {"timeout": timeout, "max_retries": 0}


def _bedrock(spec: "ModelSpec", timeout: float) -> Options:
    from boto3 import Session

    session = Session(profile_name=spec.parameters.get("credentials_profile_name"))
    if not (session.region_name or "region_name" in spec.parameters):
        _require(spec, "a region", "AWS_REGION")
    if not (os.environ.get("AWS_BEARER_TOKEN_BEDROCK") or session.get_credentials()):
        raise InputError(f"{spec.name} needs AWS credentials. Set AWS_PROFILE, or a key.")
    return {"timeout": int(timeout) or 1, "max_retries": 0}


def _google(spec: "ModelSpec", timeout: float) -> Options:
    _require(spec, "a key", "GOOGLE_API_KEY", "GEMINI_API_KEY")
    # It warns, for each tool in each request, that Gemini has no `additionalProperties`.
    logging.getLogger("langchain_google_genai._function_utils").setLevel(logging.ERROR)
    return {"timeout": timeout, "max_retries": 1}  # it counts the first try, and takes 0 for 5


def _ollama(spec: "ModelSpec", timeout: float) -> Options:
    return {"client_kwargs": {"timeout": timeout}}


def _require(spec: "ModelSpec", what: str, *variables: str) -> None:
    if not any(map(os.environ.get, variables)):
        raise InputError(f"{spec.name} needs {what}. Set {variables[0]}.")


@dataclass(frozen=True)
class _Provider:
    model_class: str
    extra: str | None
    options: Callable[["ModelSpec", float], Options]
    """For a client that never retries: the harness does, and knows why."""
    endpoints: tuple[str, ...]
    """The variables that point its client at another server."""


PROVIDERS = {
    "openai": _Provider(
        "langchain_openai.ChatOpenAI", None, _openai, ("OPENAI_BASE_URL", "OPENAI_API_BASE")
    ),
    "azure": _Provider(
        "langchain_openai.AzureChatOpenAI", None, _azure, ("AZURE_OPENAI_ENDPOINT",)
    ),
    "anthropic": _Provider(
        "langchain_anthropic.ChatAnthropic",
        "anthropic",
        _anthropic,
        ("ANTHROPIC_BASE_URL", "ANTHROPIC_API_URL"),
    ),
    "bedrock": _Provider(
        "langchain_aws.ChatBedrockConverse",
        "bedrock",
        _bedrock,
        ("AWS_ENDPOINT_URL_BEDROCK_RUNTIME", "AWS_ENDPOINT_URL"),
    ),
    "google": _Provider(
        "langchain_google_genai.ChatGoogleGenerativeAI",
        "google",
        _google,
        ("GOOGLE_GEMINI_BASE_URL",),
    ),
    "ollama": _Provider("langchain_ollama.ChatOllama", "ollama", _ollama, ("OLLAMA_HOST",)),
}
_LANGCHAINS_NAMES = {
    "azure_openai": "azure",
    "bedrock_converse": "bedrock",
    "google_genai": "google",
}


@dataclass(frozen=True)
class ModelSpec:
    provider: str
    model: str
    parameters: Mapping[str, Any]

    @property
    def name(self) -> str:
        return f"{self.provider}:{self.model}"

    @classmethod
    def read(cls, spec: str) -> "ModelSpec":
        provider, _, rest = spec.partition(":")
        model, *assignments = _NEXT_PARAMETER.split(rest)
        if not model or "," in model:
            raise InputError(f"Write {provider}:MODEL or {provider}:MODEL,KEY=VALUE, not '{spec}'.")
        parameters: Options = {}
        for key, _, text in (each.partition("=") for each in assignments):
            name = key.replace("-", "_")
            parameters[name] = text
            with suppress(ValueError):
                parameters[name] = json.loads(text)
        return cls(_LANGCHAINS_NAMES.get(provider, provider), model, parameters)

    def chat_model(self, timeout: float, defaults: Mapping[str, Any]) -> "BaseChatModel":
        """`defaults` go over the provider's own options, and under the SPEC's parameters."""
        provider = PROVIDERS[self.provider]
        module, _, class_name = provider.model_class.rpartition(".")
        try:
            importlib.import_module(module)
        except ImportError as error:
            raise InputError(
                f"{self.name} needs the '{provider.extra}' extra. Install it with: "
                f"pip install {module.replace('_', '-')}"
            ) from error
        try:
            options = provider.options(self, timeout) | dict(defaults)
            model_class = getattr(sys.modules[module], class_name)
            self._check_parameters(model_class)
            made: BaseChatModel = model_class(model=self.model, **options | dict(self.parameters))
        except InputError:
            raise
        except Exception as error:
            raise InputError(f"{self.name} cannot be set up: {_problem(error)}") from error
        return made

    def _check_parameters(self, model_class: Any) -> None:
        """LangChain would drop a misspelt one in silence, or send it."""
        fields = model_class.model_fields
        known = fields | {field.alias: field for field in fields.values() if field.alias}
        for name in self.parameters:
            if name not in known:
                hint = did_you_mean(name, [*known, "system"])
                raise InputError(f"{self.name} has no parameter '{name}'. {hint}")
            if "SecretStr" in str(known[name].annotation):
                raise InputError(f"A SPEC is saved with the run. Set {name} in the environment.")


def _problem(error: Exception) -> str:
    """Pydantic's own message would quote every option, keys too."""
    from pydantic import ValidationError

    if not isinstance(error, ValidationError):
        return str(error)
    first = error.errors()[0]
    return ": ".join(map(str, (*first["loc"][:1], first["msg"])))


def provider_of(model: object) -> str:
    """Of a LangChain chat model, if a SPEC could have named it."""
    by_class = {each.model_class.rpartition(".")[2]: name for name, each in PROVIDERS.items()}
    return next((by_class[c.__name__] for c in type(model).__mro__ if c.__name__ in by_class), "")


def names_a_provider(spec: str) -> bool:
    name, colon, _ = spec.partition(":")
    return bool(colon) and (name in PROVIDERS or name in _LANGCHAINS_NAMES)


def endpoint_of(model: object) -> str:
    """Where the environment sends a `provider:model`, or might send a chat model of any kind."""
    is_spec = isinstance(model, str)
    providers = [PROVIDERS[ModelSpec.read(str(model)).provider]] if is_spec else PROVIDERS.values()
    return " ".join(os.environ.get(name, "") for each in providers for name in each.endpoints)


def is_chat_model(value: object) -> "TypeGuard[BaseChatModel]":
    """Whoever has made one has imported LangChain, so nobody else pays for that import."""
    module = sys.modules.get("langchain_core.runnables.base")
    return (
        module is not None and isinstance(value, module.Runnable) and hasattr(value, "bind_tools")
    )
