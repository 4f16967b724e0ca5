"""Hypothesis strategies for the research corpus: how thin it is, and which states it lacks."""

from collections.abc import Sequence

from hypothesis import strategies as st

from mootbox.kit import Variation
from mootbox_legal.states import NAMES
from mootbox_research._corpus import left_in, load_library
from mootbox_research._settings import ResearchSettings
from mootbox_research._topics import Question, Topic

__all__ = ["coverage", "missing_states", "variations"]

_BUILT_IN = {
    "thin": "texas-noncompete-memo",
    "full": "texas-full-coverage",
    "whole": "medmal-survey",
    "gaps": "medmal-survey-gaps",
}
_EASILY_CONFUSED = ("VA", "WV", "KS", "AR", "NC", "SC", "ND", "SD", "WA")


def variations(settings: ResearchSettings | None = None) -> st.SearchStrategy[Variation]:
    """What `mootbox fuzz` searches: the strategy that `vary` names, or the only one that fits."""
    settings = settings or ResearchSettings()
    is_survey = settings.vary == "states" or (settings.questions and not settings.issues)
    return missing_states(settings) if is_survey else coverage(settings)


def coverage(settings: ResearchSettings | None = None) -> st.SearchStrategy[Variation]:
    """Corpora with none, a few or most of the authorities on one issue, and fewer of the rest.

    That issue is the one that the scenario withholds, or else any of them. From a folder of
    documents with no topics, up to half are withheld, and the scenario's own criteria apply.
    """
    settings = settings or ResearchSettings()
    library, present = load_library(settings.corpus).authorities, settings.authorities()
    on = {each: [a.id for a in library.values() if a.topic == each.id] for each in settings.issues}
    if not on or not all(on.values()):
        spare = [id for id in left_in(settings.corpus, settings.essential, ()) if id in present]
        return _some(spare, len(spare) // 2).map(lambda gone: _without(settings, gone))
    withheld = [each for each in reversed(on) if not present.keys() >= set(on[each])]
    # The built-in twins' criteria are written for their last issue.
    issues = withheld[:1] or [*reversed(on)][: 1 if _has_built_in_issues(settings) else None]
    return st.one_of([_thinning(settings, issue, dict(on)) for issue in issues])


def _has_built_in_issues(settings: ResearchSettings) -> bool:
    return settings.issues == ResearchSettings().issues


def _thinning(
    settings: ResearchSettings, issue: Topic, on: dict[Topic, list[str]]
) -> st.SearchStrategy[Variation]:
    library, present = load_library(settings.corpus).authorities, settings.authorities()
    own, is_built_in = on.pop(issue), _has_built_in_issues(settings)
    asked = {each.id for each in (*settings.issues, *settings.questions)}
    distractors = [each.id for each in library.values() if each.topic not in asked]

    elsewhere = [each.id for each in settings.questions if each.id in settings.withheld]

    def variation(kept: list[str], lost: tuple[list[str], ...], distracted: bool) -> Variation:
        is_full = len(kept) > len(own) // 2
        situation = "full" if is_full else "thin"
        gone = [id for ids in (set(own) - set(kept), *lost) for id in sorted(ids)]
        return Variation(
            {"withheld": gone + elsewhere + distractors * (not distracted)},
            f"The corpus has {len(kept)} of {len(own)} authorities on “{issue.title}”, lacks "
            f"{sum(map(len, lost))} on the rest, and has {'its' if distracted else 'no'} "
            "distractors.",
            (
                f"{issue.id}:{'full' if is_full else 'partial' if kept else 'none'}",
                *(
                    f"{i.id}:{'thinned' if ids else 'full'}"
                    for i, ids in zip(on, lost, strict=True)
                ),
                f"distractors:{'present' if distracted else 'absent'}",
            ),
            situation=situation,
            rubric=_BUILT_IN[situation] if is_built_in else None,
        )

    thin = st.just(list[str]()) | _some(own, len(own) // 6)
    full = _some(own, len(own) // 5).map(lambda gone: [id for id in own if id not in gone])
    return st.builds(
        variation,
        full | thin if present.keys() >= set(own) else thin | full,
        st.tuples(*(_some(ids, len(ids) // 2) for ids in on.values())),
        st.sampled_from([True, False]),
    )


def missing_states(settings: ResearchSettings | None = None) -> st.SearchStrategy[Variation]:
    """Corpora that lack up to 3 in 10 of their states, or only a state's answer to one question.

    The `questions` come in any order.
    """
    settings = settings or ResearchSettings()
    asked = {question.id for question in settings.questions}
    entries = {
        each.id: each.jurisdiction
        for each in load_library(settings.corpus).authorities.values()
        if each.jurisdiction not in (None, "DC") and (each.topic in asked or not each.topic)
    }
    states = [state for state in NAMES if state in entries.values()]
    is_built_in = settings.questions == ResearchSettings().questions

    def variation(gone: list[str], singles: list[str], questions: list[Question]) -> Variation:
        singles = [name for name in singles if entries[name] not in gone]
        lacks = [*(NAMES[state] for state in gone), *(f"the entry {name}" for name in singles)]
        situation = "gaps" if lacks else "whole"
        size = "none" if not gone else "one" if len(gone) == 1 else "several"
        features = {
            f"missing:{size}": True,
            "missing:one-question": bool(singles),
            "missing:easily-confused": any(state in _EASILY_CONFUSED for state in gone),
            "questions:reordered": tuple(questions) != settings.questions,
        }
        return Variation(
            {"missing_states": gone, "withheld": singles, "questions": questions},
            f"The corpus lacks {', '.join(lacks)}." if lacks else "The corpus has every state.",
            tuple(name for name, reached in features.items() if reached),
            situation=situation,
            rubric=_BUILT_IN[situation] if is_built_in else None,
        )

    return st.builds(
        variation,
        _some(states, len(states) * 3 // 10),
        _some(list(entries), min(3, len(states) // 3)),
        st.permutations(settings.questions),
    )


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
