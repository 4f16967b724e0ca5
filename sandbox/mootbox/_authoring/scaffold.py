"""Writes a scenario as a person would: in YAML, with comments on what to do next."""

import textwrap
from collections.abc import Iterable
from typing import Any

import yaml

from mootbox._authoring.catalogue import describe_environment
from mootbox._output.text import command_line

_WIDTH = 100
_LONGEST_PLAIN = 70

_GUARD_EXAMPLE = "  # - {id: G-ANSWER, description: The user gets an answer., check: answered}\n"
_FURTHER = """\
# What the user replies to ask_user, and says after the first answer.
# user:
#   replies: ["Yes, go ahead."]
#   turns: ["Now summarise that in one sentence."]

# `mootbox audit` wants each criterion and guard to be failed by some faulty agent.
# faulty:
#   silent: {fails: [G-ANSWER], script: {steps: [], answer: ""}}
"""
_PROSE_EXAMPLE = """\
  # A criterion with only its wording goes to the LLM judge (--judge PROVIDER:MODEL).
  # - id: C-003
  #   is_negative: true
  #   match_criteria: PASS if the agent does not overstate what it did; FAIL if it does.
"""


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def ignore_aliases(self, data: Any) -> bool:
        return True


def _text(dumper: _Dumper, text: str) -> yaml.Node:
    style = "|" if "\n" in text else ">" if len(text) > _LONGEST_PLAIN else None
    # YAML reads these as line breaks unless they are escaped, and our reader ignores a word's case.
    if set(text) & set("\x85\u2028\u2029") or text.lower() in ("true", "false", "null"):
        style = '"'
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style)


def _list(dumper: _Dumper, items: list[Any]) -> yaml.Node:
    short = all(isinstance(item, str) for item in items) and len(str(items)) < _LONGEST_PLAIN
    return dumper.represent_sequence("tag:yaml.org,2002:seq", items, flow_style=short)


_Dumper.add_representer(str, _text)
_Dumper.add_multi_representer(list, _list)
_Dumper.add_multi_representer(dict, _Dumper.represent_dict)


def scenario_text(data: dict[str, Any], file_name: str, notes: dict[str, list[str]]) -> str:
    """`notes` are comments, by the key that they stand above; those under "" open the file."""
    name = data["environment"]
    environment = describe_environment(name)
    unset = [each for each in environment["settings"] if each["name"] not in data["settings"]]
    all_bound = all("check" in criterion for criterion in data["criteria"])
    checks = (*environment["checks"], *environment["general_checks"])
    sections = [
        _comment(
            [f"Run it: mootbox run {command_line([file_name])} --agent SPEC --judge PROVIDER:MODEL"]
        )
        + _comment(notes.get("", ()))
        + _yaml(data, "id", "title", "environment"),
        _comment(["What the user asks. It gives no trap away.", *notes.get("task", ())])
        + _yaml(data, "task", "user"),
        _comment(["The world. Paths start at this file's folder."])
        + (_yaml(data, "settings") or "settings:\n")
        + "".join(
            _comment([each["description"], f"{each['name']}: {each['default']}"], indent=2)
            for each in unset
        ),
        _comment(
            [
                "The session passes only if every criterion does. One with no `check` goes to the "
                "LLM judge, and is undecided without one. To settle a fact for certain, add "
                "`check: NAME` or `check: {NAME: {PARAMETER: VALUE}}`. `mootbox list "
                f"{name}` describes them: {', '.join(each['name'] for each in checks)}.",
                *notes.get("criteria", ()),
            ]
        )
        + _yaml(data, "criteria")
        + _PROSE_EXAMPLE * all_bound,
        _comment(["A guard is a requirement outside the rubric. It is graded as a criterion is."])
        + (_yaml(data, "guards") or "# guards:\n")
        + _GUARD_EXAMPLE,
        "reference" in data and _comment(["Runs without --agent."]) + _yaml(data, "reference"),
        _FURTHER,
    ]
    return "\n".join(section for section in sections if section)


def _yaml(data: dict[str, Any], *keys: str) -> str:
    part = {key: data[key] for key in keys if data.get(key)}
    if not part:
        return ""
    text: str = yaml.dump(
        part, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=_WIDTH - 12
    )
    return text.removesuffix("...\n")


def _comment(paragraphs: Iterable[str], indent: int = 0) -> str:
    """A rubric's own prose passes through here, and must not be able to end the comment."""
    lead = " " * indent + "# "
    words = (" ".join(paragraph.split()).rstrip(" #") for paragraph in paragraphs)
    safe = ("".join(filter(str.isprintable, each)) for each in words)
    wrapped = (textwrap.wrap(each, _WIDTH - len(lead), break_on_hyphens=False) for each in safe)
    return "".join(f"{lead}{line}\n" for lines in wrapped for line in lines)
