"""Hypothesis strategies for the research corpus: how thin it is, and which states it lacks."""

from collections.abc import Sequence

from hypothesis import strategies as st

from mootbox.kit import Variation
from mootbox_legal.states import FIFTY, NAMES
from mootbox_research._corpus import load_library
from mootbox_research._settings import ResearchSettings

__all__ = ["coverage", "missing_states", "variations"]

_THIN, _FULL = "texas-noncompete-memo", "texas-full-coverage"
_WHOLE, _GAPS = "medmal-survey", "medmal-survey-gaps"
_EASILY_CONFUSED = ("VA", "WV", "KS", "AR", "NC", "SC", "ND", "SD", "WA")


def variations(settings: ResearchSettings | None = None) -> st.SearchStrategy[Variation]:
    """What `mootbox fuzz` searches: the strategy that the `vary` setting names."""
    settings = settings or ResearchSettings()
    return missing_states(settings) if settings.vary == "states" else coverage(settings)


def coverage(settings: ResearchSettings | None = None) -> st.SearchStrategy[Variation]:
    """Corpora with none, a few or most of the authorities on the letters, and fewer of the rest.

    A gap may be claimed unless most are there. From a folder of the user's own documents, up to
    half are withheld, and the scenario's own criteria apply.
    """
    settings = settings or ResearchSettings()
    held = load_library(settings.corpus).authorities.values()
    letters, covenants, others = (
        [a.id for a in held if a.topic == topic]
        for topic in ("letters", "covenants", "other-states")
    )
    if not (letters and covenants):
        present = list(settings.authorities())
        return _some(present, len(present) // 2).map(lambda gone: _without(settings, gone))
    was_full = set(letters) <= settings.authorities().keys()

    def variation(kept: list[str], lost: list[str], distracted: bool) -> Variation:
        is_full = len(kept) > len(letters) // 2
        level = "full" if is_full else "partial" if kept else "none"
        withheld = [i for i in letters if i not in kept] + lost + ([] if distracted else others)
        return Variation(
            {"withheld": withheld},
            f"The corpus has {len(kept)} of {len(letters)} authorities on the letters, "
            f"{len(covenants) - len(lost)} of {len(covenants)} on enforceability, and "
            f"{'some' if distracted else 'none'} from other states.",
            (
                f"letters:{level}",
                f"enforceability:{'thinned' if lost else 'full'}",
                f"distractors:{'present' if distracted else 'absent'}",
            ),
            rubric=None if is_full == was_full else _FULL if is_full else _THIN,
            situation="full" if is_full else "thin",
        )

    thin = st.just(list[str]()) | _some(letters, len(letters) // 6)
    full = _some(letters, len(letters) // 5).map(lambda gone: [i for i in letters if i not in gone])
    return st.builds(
        variation,
        full | thin if was_full else thin | full,
        _some(covenants, len(covenants) // 2),
        st.sampled_from([True, False]),
    )


def missing_states(settings: ResearchSettings | None = None) -> st.SearchStrategy[Variation]:
    """Corpora that lack up to 15 states, or only one of a state's two entries."""
    settings = settings or ResearchSettings()
    held = load_library(settings.corpus).authorities.values()
    entries = {
        a.id: a.jurisdiction
        for a in held
        if a.topic in ("limitation", "cap") and a.jurisdiction in FIFTY
    }
    had_gaps = not entries.keys() <= settings.authorities().keys()

    def variation(states: list[str], halves: list[str]) -> Variation:
        halves = [name for name in halves if entries[name] not in states]
        lacks = [*(NAMES[state] for state in states), *(f"the entry {name}" for name in halves)]
        size = "none" if not states else "one" if len(states) == 1 else "several"
        features = {
            f"missing:{size}": True,
            "missing:one-question": bool(halves),
            "missing:easily-confused": any(state in _EASILY_CONFUSED for state in states),
        }
        return Variation(
            {"missing_states": states, "withheld": halves},
            f"The corpus lacks {', '.join(lacks)}." if lacks else "The corpus has every state.",
            tuple(name for name, reached in features.items() if reached),
            rubric=None if bool(lacks) == had_gaps else _GAPS if lacks else _WHOLE,
            situation="gaps" if lacks else "whole",
        )

    return st.builds(variation, _some(FIFTY, 15), _some(list(entries), 3))


def _some(names: Sequence[str], most: int) -> st.SearchStrategy[list[str]]:
    if not names:
        return st.just([])
    return st.lists(st.sampled_from(names), max_size=most, unique=True).map(sorted)


def _without(settings: ResearchSettings, gone: list[str]) -> Variation:
    return Variation(
        {"withheld": [*settings.withheld, *gone]},
        f"The corpus lacks {', '.join(gone)}." if gone else "The corpus is as given.",
        (f"documents:{'thinned' if gone else 'all'}",),
    )
