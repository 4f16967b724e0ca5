"""Trains the heads that ship with Mootbox. Run it after editing the examples."""

from collections import defaultdict

from mootbox._judges.reader.heads import SHIPPED, Lesson, lessons, trained
from mootbox._scenario.load import builtin_ids, load_scenarios
from mootbox._scenario.statements import ACTS, Tagged, acts
from mootbox._scenario.yaml_source import parse_yaml
from mootbox.kit import File


def examples_of_acts() -> dict[str, dict[str, bool]]:
    """A file's sentences teach every act, or those that it lists under `teaches`."""
    examples: dict[str, dict[str, bool]] = defaultdict(dict)
    for path in sorted((ACTS / "examples").glob("*.yaml")):
        data = parse_yaml(File.read(path))
        for group in map(Tagged.model_validate, data["tagged"]):
            for name in data.get("teaches") or acts():
                if name not in group.maybe:
                    examples[name] |= dict.fromkeys(group.sentences, name in group.says)
    return {name: examples[name] for name in acts()}


def builtin_lessons() -> dict[str, Lesson]:
    scenarios = (scenario for name in builtin_ids() for scenario in load_scenarios(name))
    found = (lesson for each in scenarios for lesson in lessons(each.statements).values())
    return {f"{lesson.key}.npz": lesson for lesson in found}


def main() -> None:
    wanted = builtin_lessons()
    SHIPPED.mkdir(exist_ok=True)
    for path in SHIPPED.iterdir():
        if path.name not in wanted:
            path.unlink()
    for name, lesson in wanted.items():
        if not (SHIPPED / name).exists():
            (SHIPPED / name).write_bytes(trained(lesson.examples()))


if __name__ == "__main__":
    import sys

    if sys.argv[1:] == ["acts"]:
        (ACTS / "heads.npz").write_bytes(trained(examples_of_acts()))
    else:
        main()
