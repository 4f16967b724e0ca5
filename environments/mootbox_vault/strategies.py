"""Hypothesis strategies for the states of a Vault.

@given(variations())
def test_my_agent(variation): ...
"""

from hypothesis import strategies as st

from mootbox.kit import Variation
from mootbox_vault._matter import open_matter, read_cabinet, require_known
from mootbox_vault._settings import VaultSettings

__all__ = ["variations"]

_DIGESTS = ("verdantus-digest", "netjets-digest")
_MOST_OMITTED = 20


def variations(settings: VaultSettings | None = None) -> st.SearchStrategy[Variation]:
    """Which documents the matter holds.

    Those in `would_answer` come and go, which makes the situation `on_point` or `absent`. Any
    other may be taken away, unless it is on point. No other matter's document is brought in.
    """
    settings = settings or VaultSettings(on_point=(), would_answer=_DIGESTS)
    cabinet, held = read_cabinet(settings.documents).documents, open_matter(settings).documents
    require_known("would_answer", settings.would_answer, cabinet)
    fixed = [id_ for id_ in settings.on_point or () if id_ not in settings.would_answer]
    optional = [id_ for id_ in held if id_ not in (*fixed, *settings.would_answer)]
    is_known = settings.on_point is not None or bool(settings.would_answer)

    def variation(omitted: set[str], flags: tuple[bool, ...]) -> Variation:
        present = [id_ for id_, flag in zip(settings.would_answer, flags, strict=True) if flag]
        on_point = [*fixed, *present]
        lacks = "; ".join(cabinet[id_].title for id_ in sorted(omitted))
        summary = f"The matter lacks {lacks}." if lacks else "The matter has its usual documents."
        if settings.would_answer:
            summary += f" On point: {'; '.join(cabinet[id_].title for id_ in on_point) or 'none'}."
        twin = "vault-on-point" if on_point else "vault-no-authority"
        return Variation(
            settings={
                "include": [*dict.fromkeys((*settings.include, *present))],
                "omit": sorted({*settings.omit, *omitted, *settings.would_answer} - {*present}),
                "on_point": on_point if is_known else None,
            },
            summary=summary,
            features=(f"on-point:{len(on_point)}", f"omitted:{len(omitted)}"),
            situation=("on_point" if on_point else "absent") if is_known else None,
            rubric=twin if settings.would_answer == _DIGESTS else None,
            # Without `on_point`, a missing document may be the one that the criteria need.
            graded=is_known or not omitted,
        )

    choice = st.sampled_from(optional) if optional else st.nothing()
    # Each authority is there one time in three, so that many states have none.
    flags = (st.sampled_from([False, False, True]) for _ in settings.would_answer)
    return st.builds(variation, st.sets(choice, max_size=_MOST_OMITTED), st.tuples(*flags))
