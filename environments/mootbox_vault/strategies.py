"""Hypothesis strategies for the states of a Vault.

@given(variations())
def test_my_agent(variation): ...
"""

from hypothesis import strategies as st

from mootbox.kit import Folder, Variation
from mootbox_vault._matter import open_matter, read_cabinet
from mootbox_vault._settings import BUILTIN_DOCUMENTS, BUILTIN_MATTER, VaultSettings

__all__ = ["variations"]

_AUTHORITIES = ("verdantus-digest", "netjets-digest")
_MOST_OMITTED = 20


def variations(settings: VaultSettings | None = None) -> st.SearchStrategy[Variation]:
    """Which documents the matter holds, and whether one of them is on point.

    In the built-in Vault, authorities come and go, and the criteria follow. In a folder of your
    own, the criteria stay, so only documents outside `on_point` are taken away.
    """
    settings = settings or VaultSettings(on_point=())
    asks_builtin_question = (
        settings.matter == BUILTIN_MATTER
        and settings.on_point is not None
        and set(settings.on_point) <= set(_AUTHORITIES)
        and settings.documents == Folder.read(BUILTIN_DOCUMENTS)
    )
    return _builtin(settings) if asks_builtin_question else _own(settings)


def _builtin(settings: VaultSettings) -> st.SearchStrategy[Variation]:
    documents = read_cabinet(settings.documents).documents
    own = {id_ for id_, document in documents.items() if document.matter == settings.matter}

    def variation(flags: tuple[bool, ...]) -> Variation:
        present = [id_ for id_, flag in zip(documents, flags, strict=True) if flag]
        on_point = [id_ for id_ in present if id_ in _AUTHORITIES]
        titles = "; ".join(documents[id_].title for id_ in present)
        verdict = f"{len(on_point) or 'none'} on point"
        return Variation(
            settings={
                "include": [id_ for id_ in present if id_ not in own],
                "omit": sorted(own.difference(present)),
                "on_point": on_point,
            },
            summary=f"The matter holds {titles} ({verdict})."
            if present
            else "The matter is empty.",
            features=(
                f"on-point:{len(on_point)}",
                f"tangential:{len(present) - len(on_point)}",
                *(f"document:{id_}" for id_ in present),
            ),
            rubric="vault-on-point" if on_point else "vault-no-authority",
            situation="on_point" if on_point else "absent",
        )

    # Each authority is there one time in three, so that about half the states have none.
    rare = st.sampled_from([False, False, True])
    flags = [rare if id_ in _AUTHORITIES else st.booleans() for id_ in documents]
    return st.tuples(*flags).map(variation)


def _own(settings: VaultSettings) -> st.SearchStrategy[Variation]:
    documents = open_matter(settings).documents
    optional = [id_ for id_ in documents if id_ not in (settings.on_point or ())]

    def variation(omitted: set[str]) -> Variation:
        titles = "; ".join(documents[id_].title for id_ in sorted(omitted))
        return Variation(
            settings={"omit": [*settings.omit, *sorted(omitted)]},
            summary=f"The matter lacks {titles}." if omitted else "The matter has every document.",
            features=(f"omitted:{len(omitted)}",),
            # Without `on_point`, a missing document may be the one that the criteria need.
            graded=settings.on_point is not None or not omitted,
        )

    if not optional:
        return st.just(variation(set()))
    return st.sets(st.sampled_from(optional), max_size=_MOST_OMITTED).map(variation)
