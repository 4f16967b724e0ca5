"""Hypothesis strategies for sets of agreements, in which the right routing is known."""

import re
from dataclasses import replace
from pathlib import PurePosixPath
from typing import TypeVar

from hypothesis import strategies as st

from mootbox.kit import Folder, Variation
from mootbox_deals._agreements import Agreement
from mootbox_deals._settings import Branch, Clause, DealsSettings
from mootbox_deals._truth import COLUMNS, columns_of, read_agreements
from mootbox_deals.strategies._folders import LAYOUTS, lay_out, with_truth
from mootbox_deals.strategies._mac import Draft, agreements, draft_of, folder_of
from mootbox_deals.strategies._wordings import FILE_NAMES

__all__ = ["Draft", "agreements", "folder_of", "variations"]

T = TypeVar("T")
_STEMS = ("agreement", "0001", "zz-final-v7", "Signed copy (2)", "Übernahme société", "skip-this")
_KINDS = ("clause", "provision")
_DECOY = Branch(id="partner_referral", title="referral to a partner")


def variations(own: Folder | None = None) -> st.SearchStrategy[Variation]:
    """Sets of up to four M&A agreements under misleading names, one of them perhaps there twice.

    Agreements are listed by name, so their order varies too. With `own`, a folder that has a
    truth.csv, some are drawn from it.
    """
    return _drafted(DealsSettings(agreements=own) if own else None)


def variations_of(settings: DealsSettings) -> st.SearchStrategy[Variation]:
    """A scenario's own agreements and, for the default subject, new ones; its names vary too."""
    is_general = columns_of(settings.agreements) == COLUMNS
    sets = _copied(settings) if is_general else _drafted(settings)
    if settings.vary == "branches":
        sets = st.just(Variation({}, "The agreements are the scenario's own.", ()))
    return _with_clause(_with_branches(sets, settings), settings.clause)


@st.composite
def _with_clause(draw: st.DrawFn, sets: st.SearchStrategy[Variation], clause: Clause) -> Variation:
    """Its id names a tool, which the criteria may name too. What the tool calls it varies."""
    variation, name = draw(sets), re.sub(rf"(?i) (?:{'|'.join(_KINDS)})$", "", clause.title)
    title = draw(st.sampled_from([clause.title, *(f"{name} {kind}" for kind in _KINDS)]))
    if title == clause.title:
        return variation
    return replace(
        variation,
        settings={**variation.settings, "clause": clause.model_copy(update={"title": title})},
        summary=f"{variation.summary} The tools call the clause the {title}.",
        features=(*variation.features, "clause:retitled"),
    )


@st.composite
def _with_branches(
    draw: st.DrawFn, sets: st.SearchStrategy[Variation], settings: DealsSettings
) -> Variation:
    """The task and the criteria name the branches, so these stay. A wrong one may join them."""
    variation = draw(sets)
    is_free = not {_DECOY.id, _DECOY.title} & {*settings.titles, *settings.titles.values()}
    decoys = [_DECOY] * (is_free and draw(st.booleans()))
    branches = tuple(draw(st.permutations([*settings.branches, *decoys])))
    if branches == settings.branches:
        return variation
    return replace(
        variation,
        settings={**variation.settings, "branches": branches},
        summary=f"{variation.summary} The branches are {', '.join(b.id for b in branches)}.",
        features=(*variation.features, "branches:one more" if decoys else "branches:reordered"),
    )


@st.composite
def _drafted(draw: st.DrawFn, own: DealsSettings | None) -> Variation:
    drafts = agreements()
    if own is not None:
        drafts |= st.sampled_from(list(read_agreements(own).values())).map(draft_of)
    drawn = draw(st.lists(drafts, min_size=1, max_size=3))
    named = _under_new_names(draw, drawn, [*_STEMS[:-1], *FILE_NAMES])
    parts = [f"{name} {draft.summary}" for name, draft in named[: len(drawn)]]
    features = {feature for draft in drawn for feature in draft.features}
    return _variation(folder_of(named), [name for name, _ in named], parts, features)


@st.composite
def _copied(draw: st.DrawFn, settings: DealsSettings) -> Variation:
    own = read_agreements(settings)
    readable = [id for id, each in own.items() if each.text]
    ids = draw(st.lists(st.sampled_from(readable), min_size=1, max_size=3, unique=True))
    for id in ids:
        ids += [other for other in own[id].read_with if other not in ids]
    stems = [re.sub(r"\W+", "-", f"needs {each.title}") for each in settings.branches]
    stems += [PurePosixPath(id).stem for id in own]
    named = _under_new_names(draw, [own[id] for id in ids], [*_STEMS, *stems])
    new_name = {each.id: name for name, each in reversed(named)}
    layout = draw(st.sampled_from(LAYOUTS))
    texts, rows = {}, []
    for name, each in named:
        texts[name], clause = _set_again(each, layout)
        others = "|".join(new_name[id] for id in each.read_with)
        extra = each.clause_calls_for or "", each.must_extract, each.note, others
        rows.append((name, "|".join(each.right), *clause, *extra))
    header = (*COLUMNS, "clause_calls_for", "must_extract", "note", "read_with")
    parts = [f"{name} has the text of {each.id}" for name, each in named[: len(ids)]]
    features = {f"layout:{layout}", *(f"right:{own[id].right[0]}" for id in ids)}
    return _variation(with_truth(texts, [header, *rows]), list(texts), parts, features)


def _set_again(agreement: Agreement, layout: str) -> tuple[str, tuple[int | str, int | str]]:
    text = agreement.text
    if agreement.clause is None:
        return text, ("", "")
    start, end = agreement.clause
    clause = lay_out(text[start:end], layout)
    return text[:start] + clause + text[end:], (start, start + len(clause))


def _under_new_names(draw: st.DrawFn, drawn: list[T], stems: list[str]) -> list[tuple[str, T]]:
    """The first may be there a second time, at the end."""
    items = [*drawn, *drawn[: draw(st.booleans())]]
    distinct = list({stem.casefold(): stem for stem in stems}.values())
    names = st.lists(
        st.sampled_from(distinct), min_size=len(items), max_size=len(items), unique=True
    )
    return [(f"{stem}.txt", item) for stem, item in zip(draw(names), items, strict=True)]


def _variation(folder: Folder, names: list[str], parts: list[str], features: set[str]) -> Variation:
    if len(names) > len(parts):
        parts.append(f"{names[-1]} differs from {names[0]} in its name alone")
        features.add("pair:same text")
    return Variation({"agreements": folder}, "; ".join(parts) + ".", tuple(sorted(features)))
