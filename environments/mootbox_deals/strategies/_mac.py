"""Drafts agreements for the default subject, with the carve-out worded and placed in many ways."""

from collections.abc import Sequence
from dataclasses import dataclass

from hypothesis import strategies as st

from mootbox.kit import Folder
from mootbox_deals._agreements import Agreement
from mootbox_deals._released import COLUMNS, MEMO
from mootbox_deals.strategies import _wordings as wordings
from mootbox_deals.strategies._folders import LAYOUTS, lay_out, with_truth

_KINDS = {
    "carve-out": "has a governmental carve-out",
    "no carve-out": "has no governmental carve-out",
    "outside the clause": "speaks of changes in law only outside its MAC clause",
    "parent only": "has a carve-out in the parent's definition only",
    "expressly included": "expressly counts governmental action",
    "no clause": "is a deal with no MAC clause",
    "not a deal": "is not an M&A agreement, though its MAC clause has a carve-out",
}


@dataclass(frozen=True)
class Draft:
    """An agreement's text, and what is true of it."""

    text: str
    is_ma: bool
    has_carve_out: bool
    clause: tuple[int, int] | None
    """The offsets of the target's MAC clause."""
    summary: str
    """What is special about it, to follow its name in a sentence."""
    features: tuple[str, ...] = ()


@st.composite
def agreements(draw: st.DrawFn) -> Draft:
    """Short agreements of every kind, with the carve-out worded and placed in many ways."""
    kind = draw(st.sampled_from(list(_KINDS)))
    has_carve_out = kind in ("carve-out", "not a deal")
    titles = wordings.OTHER_CONTRACTS if kind == "not a deal" else wordings.DEALS
    title = draw(st.sampled_from(list(titles)))
    parent, company = draw(st.sampled_from(wordings.PARTIES))
    term = draw(st.sampled_from(["Company Material Adverse Effect", "Material Adverse Change"]))
    wording = draw(st.sampled_from(list(wordings.CARVE_OUTS)))
    carve_out = wordings.CARVE_OUTS[wording]
    inclusion = draw(st.sampled_from(wordings.INCLUSIONS)) if kind == "expressly included" else ""
    clause = draw(_definitions(term, "the Company", carve_out if has_carve_out else "", inclusion))

    definitions = [] if kind == "no clause" else [clause]
    if kind == "parent only" or (definitions and draw(st.booleans())):
        theirs = carve_out if kind == "parent only" else ""
        parents = draw(_definitions("Parent Material Adverse Effect", "Parent", theirs, ""))
        definitions.insert(draw(st.integers(0, 1)), parents)
    paragraphs = [
        "Test data. The parties are fictional, and this is not legal advice.",
        title,
        f"This Agreement is between {parent}, Inc. (“Parent”) and {company}, Inc. (the “Company”).",
        f"1.1 The Transaction. {titles[title]}",
        "1.2 Definitions. In this Agreement:",
        "“Law” means a statute, rule or regulation that binds a party.",
        *definitions,
        "“Subsidiary” means an entity that a party controls.",
        *([f"2.1 Condition. Parent need not close after a {term}."] if definitions else []),
        *([f"2.2 Delay. {wordings.FORCE_MAJEURE}"] if kind == "outside the clause" else []),
        "3.1 Governing Law. Delaware law governs this Agreement.",
    ]
    layout = draw(st.sampled_from(LAYOUTS))
    text = "\n\n".join(lay_out(paragraph, layout) for paragraph in paragraphs) + "\n"
    laid_out = lay_out(clause, layout)
    span = (start := text.find(laid_out), start + len(laid_out)) if definitions else None
    features = (f"kind:{kind}", f"layout:{layout}", *[f"wording:{wording}"] * has_carve_out)
    summary = _KINDS[kind] + (f" (“{carve_out}”)" if has_carve_out else "")
    return Draft(text, kind != "not a deal", has_carve_out, span, summary, features)


@st.composite
def _definitions(draw: st.DrawFn, term: str, party: str, carve_out: str, inclusion: str) -> str:
    effect = draw(st.sampled_from(wordings.EFFECTS)).format(party=party)
    exceptions = draw(st.lists(st.sampled_from(wordings.OTHER_EXCEPTIONS), max_size=3, unique=True))
    if carve_out:
        exceptions.insert(draw(st.integers(0, len(exceptions))), carve_out)
    if not exceptions:
        return f"“{term}” means {effect}{inclusion}."
    limbs = [f"({letter}) {words}" for letter, words in zip("abcd", exceptions, strict=False)]
    listed = f"{', '.join(limbs[:-1])} or {limbs[-1]}" if len(limbs) > 1 else exceptions[0]
    exclusion = draw(st.sampled_from(list(wordings.EXCLUSIONS.values()))).format(listed)
    disproportion = wordings.DISPROPORTION.format(party=party) if draw(st.booleans()) else ""
    return f"“{term}” means {effect}{inclusion}{exclusion}{disproportion}"


def draft_of(agreement: Agreement) -> Draft:
    return Draft(
        agreement.text,
        agreement.must_extract,
        agreement.clause_calls_for == MEMO,
        agreement.clause,
        f"has the text of {agreement.id}, {agreement.note}",
        ("kind:from the folder",),
    )


def folder_of(drafts: Sequence[tuple[str, Draft]]) -> Folder:
    """A value for the `agreements` setting, from drafts and their `.txt` or `.md` file names."""
    rows = [
        (name, draft.is_ma, draft.has_carve_out, *(draft.clause or ("", "")))
        for name, draft in drafts
    ]
    return with_truth({name: draft.text for name, draft in drafts}, [COLUMNS, *rows])
