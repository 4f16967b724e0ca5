"""Turns `--judge SPEC`, or a Python object, into a judge."""

from typing import Any

from mootbox._judges.protocol import LOCAL_JUDGES, Judge, JudgeOptions
from mootbox._models.providers import is_chat_model, names_a_provider
from mootbox._models.spec import python_object
from mootbox.kit import InputError


def resolve_judge(spec: object = "embedded", options: JudgeOptions | None = None) -> Judge | None:
    options = options or JudgeOptions()
    if isinstance(spec, Judge):
        return spec
    judge: Any = spec
    if isinstance(spec, str) and spec not in LOCAL_JUDGES and not names_a_provider(spec):
        judge = python_object(spec, "judge")
        if isinstance(judge, str):
            raise InputError(f"The judge {spec} is neither a function nor a chat model.")
    name = spec if isinstance(spec, str) else _name_of(spec)
    if is_chat_model(judge) or (isinstance(judge, str) and names_a_provider(judge)):
        from mootbox._judges.llm.judge import LLMJudge

        return LLMJudge(judge, name, options)
    if options.votes > 1 or options.cache == "only":
        raise InputError(f"Votes and the cache are for an LLM judge, and {name} is not one.")
    if judge == "none":
        return None
    if judge == "embedded":
        from mootbox._judges.embedded import EmbeddedJudge

        return EmbeddedJudge()
    if not callable(judge):
        raise InputError(f"The judge {name} is neither a function nor a chat model.")
    from mootbox._judges.function import FunctionJudge

    return FunctionJudge(judge, name, options.timeout)


def _name_of(judge: object) -> str:
    names = (getattr(judge, attribute, None) for attribute in ("model_name", "model", "__name__"))
    return next((name for name in names if isinstance(name, str)), type(judge).__name__)
