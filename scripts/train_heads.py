"""Trains the heads that ship for the built-in statements. Run it after editing their examples."""

from mootbox._judges.reader.heads import SHIPPED, Lesson, lessons, trained
from mootbox._scenario.load import builtin_ids, load_scenarios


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
            (SHIPPED / name).write_bytes(trained(lesson))


if __name__ == "__main__":
    main()
