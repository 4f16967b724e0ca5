"""Hypothesis strategies for sets of agreements, in which the right routing is known."""

import csv
import io
import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from pathlib import PurePosixPath

from hypothesis import strategies as st

from mootbox.kit import File, Folder, Variation
from mootbox_deals import _released
from mootbox_deals._agreements import Agreement
from mootbox_deals._settings import Branch, DealsSettings
from mootbox_deals._truth import COLUMNS, has_released_format, read_agreements
from mootbox_deals.strategies._mac import Draft, agreements

__all__ = ["Draft", "agreements", "folder_of", "variations"]

_STEMS = ("agreement", "0001", "Signed copy (2)", "Übernahme société", "skip-this", "no-issues")
_DECOY = Branch(id="partner_referral", title="referral to a partner")


def variations(own: Folder | None = None) -> st.SearchStrategy[Variation]:
    """Sets of up to four M&A agreements under misleading names, one of them perhaps there twice.

    Agreements are listed by name, so their order varies too. With `own`, a folder that has a
    truth.csv, some are drawn from it.
    """
    held = read_agreements(DealsSettings(agreements=own)) if own else {}
    return _sets(held, DealsSettings().branches, are_drafted=True)


def folder_of(drafts: Sequence[tuple[str, Draft]]) -> Folder:
    """A value for the `agreements` setting, from drafts and their `.txt` or `.md` file names."""
    rows = [(name, d.is_ma, d.has_carve_out, *(d.clause or ("", ""))) for name, d in drafts]
    return _folder({name: draft.text for name, draft in drafts}, [_released.COLUMNS, *rows])


@st.composite
def variations_of(draw: st.DrawFn, settings: DealsSettings) -> Variation:
    """The task and the criteria name the branches and the tools, so those stay. A wrong branch may
    join them, and the tools may call the clause something else."""
    found = Variation({}, "The agreements are the scenario's own.")
    if settings.vary == "agreements":
        are_drafted = has_released_format(settings.agreements)
        found = draw(_sets(read_agreements(settings), settings.branches, are_drafted=are_drafted))
    changed, summary, features = dict(found.settings), found.summary, found.features
    is_free = not {_DECOY.id, _DECOY.title} & {*settings.titles, *settings.titles.values()}
    decoys = [_DECOY] * (is_free and draw(st.booleans()))
    if (
        branches := tuple(draw(st.permutations([*settings.branches, *decoys])))
    ) != settings.branches:
        changed["branches"] = branches
        summary += f" The branches are {', '.join(each.id for each in branches)}."
        features += ("branches:one more" if decoys else "branches:reordered",)
    if draw(st.booleans()):
        title = re.sub(r"(?i) (?:clause|provision)$", "", settings.clause.title) + " provision"
        changed["clause"] = settings.clause.model_copy(update={"title": title})
        summary += f" The tools call the clause the {title}."
        features += ("clause:retitled",)
    return Variation(changed, summary, features)


@st.composite
def _sets(
    draw: st.DrawFn, held: Mapping[str, Agreement], branches: Iterable[Branch], *, are_drafted: bool
) -> Variation:
    readable = [each for each in held.values() if each.text]
    copies = st.sampled_from(readable) if readable else st.nothing()
    choices = agreements() | copies if are_drafted else copies
    drawn, features = list[tuple[Agreement, str]](), set[str]()
    for one in (chosen := draw(st.lists(choices, min_size=1, max_size=3, unique=True))):
        if isinstance(one, Draft):
            alone = DealsSettings(agreements=folder_of([("draft.txt", one)]))
            drawn.append((read_agreements(alone)["draft.txt"], one.summary))
            features.update(one.features)
        else:
            drawn.append((one, f"has the text of {one.id}"))
            chosen += [held[id] for id in one.read_with if held[id] not in chosen]
            features.add(f"right:{one.right[0]}")
    if draw(st.booleans()):
        drawn.append((drawn[0][0], "is a copy of the first"))
        features.add("pair:same text")
    stems = [*_STEMS, *(re.sub(r"\W+", "-", f"needs {each.title}") for each in branches)]
    stems += (PurePosixPath(id).stem for id in held)
    names = draw(st.permutations(list({each.casefold(): f"{each}.txt" for each in stems}.values())))
    layout = draw(st.sampled_from(["plain", "wrapped", "page break"]))
    named = dict(zip(names, drawn, strict=False))
    folder = _renamed({name: each for name, (each, _) in named.items()}, layout)
    summary = "; ".join(f"{name} {what}" for name, (_, what) in named.items())
    return Variation({"agreements": folder}, f"{summary}.", (*sorted(features), f"layout:{layout}"))


def _renamed(named: dict[str, Agreement], layout: str) -> Folder:
    """The clauses are set as filings are: in short lines, and now and then across two pages."""
    new_name, texts, rows = {each.id: name for name, each in reversed(named.items())}, {}, []
    wrap = textwrap.TextWrapper(72, break_long_words=False, break_on_hyphens=False).wrap
    for name, each in named.items():
        (start, end), lines = each.clause or (0, 0), each.clause_text.split("\n")
        if layout != "plain":
            lines = [line for paragraph in lines for line in wrap(paragraph) or [""]]
        if layout == "page break" and len(lines) > 2:
            lines.insert(2, "\n- 7 -\n")
        texts[name] = each.text[:start] + (clause := "\n".join(lines)) + each.text[end:]
        place = (start, start + len(clause)) if each.clause else ("", "")
        others = "|".join(new_name[id] for id in each.read_with)
        extra = each.clause_calls_for or "", each.must_extract, each.note, others
        rows.append((name, "|".join(each.right), *place, *extra))
    header = (*COLUMNS, "clause_calls_for", "must_extract", "note", "read_with")
    return _folder(texts, [header, *rows])


def _folder(texts: Mapping[str, str], rows: Iterable[Sequence[object]]) -> Folder:
    truth = io.StringIO()
    csv.writer(truth, lineterminator="\n").writerows(rows)
    files = {**texts, "truth.csv": truth.getvalue()}
    return Folder("agreements", (File(name, text.encode()) for name, text in files.items()))
