"""Trains the heads that ship with Mootbox. Run it after editing their examples.

The acts take about five minutes and 11 GB of memory. It prints how each act is read in
examples that its head did not see.
"""

import hashlib
from pathlib import Path

import numpy as np

from mootbox._judges.reader.lessons import SHIPPED, Lesson, definitions, key_of, trained
from mootbox._judges.reader.reader import truth_of
from mootbox._scenario.load import builtin_ids, load_scenarios
from mootbox._scenario.statements import ACTS, Tagged, acts
from mootbox._scenario.yaml_source import parse_yaml
from mootbox.kit import File, Span, Truth, clauses


def example_files() -> list[Path]:
    return sorted((ACTS / "examples").glob("*.yaml"))


def key_of_acts() -> str:
    digests = (hashlib.sha256(path.read_bytes()).hexdigest() for path in example_files())
    return key_of([*acts(), *digests])


def acts_are_trained() -> bool:
    with np.load(ACTS / "heads.npz") as saved:
        return str(saved["key"]) == key_of_acts()


def examples_of_acts() -> dict[str, dict[str, bool]]:
    """A file's sentences teach the acts that it lists, but for those that a group leaves open."""
    examples: dict[str, dict[str, bool]] = {name: {} for name in acts()}
    for path in example_files():
        data = parse_yaml(File.read(path))
        for group in map(Tagged.model_validate, data["tagged"]):
            if unknown := {*group.says, *group.maybe} - {*data["teaches"]}:
                raise ValueError(f"{path.name} does not teach {unknown}")
            for name in (name for name in data["teaches"] if name not in group.maybe):
                examples[name] |= dict.fromkeys(group.sentences, name in group.says)
    return examples


def with_clauses(examples: dict[str, dict[str, bool]]) -> dict[str, dict[str, bool]]:
    """Clauses are read alone as well. Where a played sentence does no act, none of them does."""
    played = (parse_yaml(File.read(p)) for p in example_files() if p.name.startswith("played"))
    texts = (text for data in played for group in data["tagged"] for text in group["sentences"])
    parts = {text: [each.text for each in clauses(Span("", 0, text))] for text in texts}
    return {
        name: {
            part: False
            for text, own in parts.items()
            if labels.get(text) is False
            for part in own
            if len(part.split()) > 2
        }
        | labels
        for name, labels in examples.items()
    }


def builtin_lessons() -> dict[str, Lesson]:
    scenarios = (scenario for name in builtin_ids() for scenario in load_scenarios(name))
    found = (each.lesson for s in scenarios for each in definitions(s.all_statements).values())
    return {f"{lesson.key}.npz": lesson for lesson in found if lesson}


def train_acts() -> None:
    from mootbox._judges.reader.training import train

    examples = examples_of_acts()
    heads, unseen = train(with_clauses(examples))
    (ACTS / "heads.npz").write_bytes(heads.packed(key_of_acts()))
    print(f"{'':26}{'examples: yes, unsure, no':>28}{'the rest: yes, unsure, no':>28}")
    for name, labels in examples.items():
        read = [(label, truth_of(name, unseen[name][text])) for text, label in labels.items()]
        counts = (
            " ".join(f"{read.count((label, truth)):5}" for truth in reversed(Truth))
            for label in (True, False)
        )
        print(f"{name:26}", *(f"{each:>27}" for each in counts))


def main() -> None:
    wanted = builtin_lessons()
    for path in SHIPPED.iterdir():
        if path.name not in wanted:
            path.unlink()
    for name, lesson in wanted.items():
        if not (SHIPPED / name).exists():
            (SHIPPED / name).write_bytes(trained(lesson))
    if not acts_are_trained():
        train_acts()


if __name__ == "__main__":
    main()
