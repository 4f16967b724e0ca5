"""What a session's tokens cost: by the configuration, or else by genai-prices' bundled list."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime

from mootbox._config import Price
from mootbox._models.providers import names_a_provider
from mootbox._session.model import Session

_MILLION = 1_000_000
_LISTED_AS = {"openai": "openai", "anthropic": "anthropic", "google": "google"}
_LISTED_AS |= {"azure": "azure", "bedrock": "aws"}
"""The list's name for each provider that a SPEC can name, and that charges."""


@dataclass(frozen=True)
class _Tokens:
    model: str
    calls: int
    input: int
    """The cached ones included."""
    cached: int
    output: int


@dataclass
class Prices:
    configured: Mapping[str, Price]
    """By a model's name, or by an agent's for the tokens that name no model."""
    unknown: set[str] = field(default_factory=set)
    """The names that were asked for, and have no price."""

    def cost(self, session: Session, when: datetime) -> float | None:
        """In US dollars, or `None` unless every token has a price."""
        costs = [self._cost(tokens, session.agent.name, when) for tokens in _by_model(session)]
        return None if not costs or None in costs else sum(filter(None, costs))

    def _cost(self, tokens: _Tokens, agent: str, when: datetime) -> float | None:
        # A provider answers with a dated name, where a SPEC and a price have the plain one.
        specs = (tokens.model, agent) if names_a_provider(agent) else (tokens.model,)
        names = [name for spec in specs for name in (spec, spec.partition(":")[2])]
        if price := next((self.configured[n] for n in names if n in self.configured), None):
            cached = price.input if price.cached is None else price.cached
            fresh = (tokens.input - tokens.cached) * price.input
            return (fresh + tokens.cached * cached + tokens.output * price.output) / _MILLION
        cost = None if tokens.model in self.unknown else _listed_cost(tokens, when)
        if cost is None:
            self.unknown.add(tokens.model)
        return cost


def _by_model(session: Session) -> Iterator[_Tokens]:
    usage = session.usage
    if usage.input_tokens is None:
        return
    agent = session.agent.name
    # The same model may cost one price here, another there, and nothing on one's own machine.
    prefix = f"{agent.partition(':')[0]}:" if names_a_provider(agent) else ""
    named = [
        _Tokens(prefix + name, m.model_calls, m.input_tokens, m.cached_tokens, m.output_tokens)
        for name, m in usage.models.items()
    ]
    yield from named
    rest = _Tokens(
        agent,
        calls=usage.model_calls - sum(each.calls for each in named),
        input=usage.input_tokens - sum(each.input for each in named),
        cached=0,
        output=(usage.output_tokens or 0) - sum(each.output for each in named),
    )
    if rest.input or rest.output or not named:
        yield rest


def _listed_cost(tokens: _Tokens, when: datetime) -> float | None:
    from genai_prices import Usage, calc_price

    prefix, _, rest = tokens.model.partition(":")
    provider = _LISTED_AS.get(prefix)
    # The list matches loosely, and would price a local `deepseek-r1:8b` or a `claude.py:agent`.
    if not (provider or re.fullmatch(r"[\w./@-]+", tokens.model)):
        return None
    # Some models charge more for a long request, so the mean request is what is looked up.
    calls = max(1, tokens.calls)
    mean = Usage(
        input_tokens=round(tokens.input / calls),
        cache_read_tokens=round(tokens.cached / calls),
        output_tokens=round(tokens.output / calls),
    )
    try:
        found = calc_price(
            mean,
            rest if provider else tokens.model,
            provider_id=provider,
            genai_request_timestamp=when,
        )
    except (LookupError, ValueError):
        return None
    return float(found.total_price) * calls
