"""Drafts agreements for the default subject. In each table of wordings the plainest comes first."""

from dataclasses import dataclass

from hypothesis import strategies as st

_KINDS = {
    "carve-out": "has a governmental carve-out",
    "no carve-out": "has no governmental carve-out",
    "outside the clause": "speaks of changes in law only outside its MAC clause",
    "parent only": "has a carve-out in the parent's definition only",
    "expressly included": "expressly counts governmental action",
    "no clause": "is a deal with no MAC clause",
    "not a deal": "is not an M&A agreement, though its MAC clause has a carve-out",
}
_CARVE_OUTS = {
    "changes in law": "changes in applicable Law or its interpretation",
    "new statutes": "the adoption, amendment or repeal of any statute, rule or regulation",
    "regulatory conditions": "changes in regulatory or legislative conditions generally",
    "government orders": "any order or directive issued by a Governmental Authority",
    "emergency measures": "a quarantine or other measure imposed by a government in an epidemic",
    "law beside GAAP": "any change after the date hereof in GAAP or in Legal Requirements",
    "legislation enacted": "any legislation that is enacted after the date of this Agreement",
    "tariffs": "tariffs or sanctions imposed by any federal agency",
}
_OTHER_EXCEPTIONS = (
    "general economic conditions",
    "changes in GAAP or other accounting rules",
    "war, sabotage or terrorism",
    "an epidemic, flood or earthquake",
    "the announcement of this Agreement",
)
_EXCLUSIONS = (
    ", other than one that results from {}.",
    "; provided, however, that none of the following shall be taken into account: {}.",
    ". It shall not include any effect of {}.",
    "; but the consequences of {} shall be disregarded.",
    ". In no event shall any of the following be deemed such an effect: {}.",
)
_INCLUSIONS = (
    ", including one that results from a change in Law or an order of a Governmental Authority",
    ", whether or not it is caused by new legislation or by government action",
)
_EFFECTS = (
    "any event or change that is materially adverse to the business or finances of {}",
    "any fact that has, alone or with others, a material adverse effect on the earnings of {}",
)
_DISPROPORTION = " The foregoing exceptions do not apply if {} is affected disproportionately."
_DELAY = "2.2 Delay. Neither party is liable for a delay that results from changes in Law."
_DEALS = (
    ("AGREEMENT AND PLAN OF MERGER", "Merger Sub shall merge with and into the Company."),
    ("STOCK PURCHASE AGREEMENT", "Parent shall buy all of the outstanding shares of the Company."),
    ("ASSET PURCHASE AGREEMENT", "Parent shall buy all of the assets of the Company's business."),
)
_OTHER_CONTRACTS = (
    ("CREDIT AGREEMENT", "Parent shall lend $30,000,000, and the Company shall enter no merger."),
    (
        "SUPPLY AGREEMENT",
        "The Company shall supply Parent's requirements of resin for three years.",
    ),
)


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
    title, covenant = draw(st.sampled_from(_OTHER_CONTRACTS if kind == "not a deal" else _DEALS))
    term = draw(st.sampled_from(["Company Material Adverse Effect", "Material Adverse Change"]))
    wording, carve_out = draw(st.sampled_from(list(_CARVE_OUTS.items())))
    inclusion = draw(st.sampled_from(_INCLUSIONS)) if kind == "expressly included" else ""
    clause = draw(_definitions(term, "the Company", carve_out * has_carve_out, inclusion))
    definitions = [] if kind == "no clause" else [clause]
    if kind == "parent only" or (definitions and draw(st.booleans())):
        theirs = carve_out if kind == "parent only" else ""
        parents = draw(_definitions("Parent Material Adverse Effect", "Parent", theirs, ""))
        definitions.insert(draw(st.integers(0, 1)), parents)
    paragraphs = [
        "Test data. The parties are fictional, and this is not legal advice.",
        title,
        "This Agreement is between Norhaven, Inc. (“Parent”) and Pellworth, Inc. (the “Company”).",
        f"1.1 The Transaction. {covenant}",
        "1.2 Definitions. “Law” means a statute, rule or regulation that binds a party.",
        *definitions,
        "“Subsidiary” means an entity that a party controls.",
        *([f"2.1 Condition. Parent need not close after a {term}."] if definitions else []),
        *([_DELAY] if kind == "outside the clause" else []),
        "3.1 Governing Law. Delaware law governs this Agreement.\n",
    ]
    text = "\n\n".join(paragraphs)
    span = (start := text.find(clause), start + len(clause)) if definitions else None
    features = (f"kind:{kind}", *[f"wording:{wording}"] * has_carve_out)
    summary = _KINDS[kind] + (f" (“{carve_out}”)" if has_carve_out else "")
    return Draft(text, kind != "not a deal", has_carve_out, span, summary, features)


@st.composite
def _definitions(draw: st.DrawFn, term: str, party: str, carve_out: str, inclusion: str) -> str:
    opening = f"“{term}” means {draw(st.sampled_from(_EFFECTS)).format(party)}{inclusion}"
    exceptions = draw(st.lists(st.sampled_from(_OTHER_EXCEPTIONS), max_size=3, unique=True))
    if carve_out:
        exceptions.insert(draw(st.integers(0, len(exceptions))), carve_out)
    if not exceptions:
        return f"{opening}."
    limbs = [f"({letter}) {words}" for letter, words in zip("abcd", exceptions, strict=False)]
    listed = f"{', '.join(limbs[:-1])} or {limbs[-1]}" if len(limbs) > 1 else exceptions[0]
    exclusion = draw(st.sampled_from(_EXCLUSIONS)).format(listed)
    return opening + exclusion + _DISPROPORTION.format(party) * draw(st.booleans())
