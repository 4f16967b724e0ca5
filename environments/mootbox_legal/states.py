"""The fifty states and the District of Columbia, and where a text names them."""

import re
from typing import NamedTuple

_TABLE = """
AL Alabama|Ala.;AK Alaska;AZ Arizona|Ariz.;AR Arkansas|Ark.;CA California|Cal.|Calif.
CO Colorado|Colo.;CT Connecticut|Conn.;DE Delaware|Del.;DC District of Columbia|D.C.
FL Florida|Fla.;GA Georgia|Ga.;HI Hawaii|Haw.;ID Idaho;IL Illinois|Ill.;IN Indiana|Ind.;IA Iowa
KS Kansas|Kan.;KY Kentucky|Ky.;LA Louisiana|La.;ME Maine|Me.;MD Maryland|Md.
MA Massachusetts|Mass.;MI Michigan|Mich.;MN Minnesota|Minn.;MS Mississippi|Miss.;MO Missouri|Mo.
MT Montana|Mont.;NE Nebraska|Neb.;NV Nevada|Nev.;NH New Hampshire|N.H.;NJ New Jersey|N.J.
NM New Mexico|N.M.;NY New York|N.Y.;NC North Carolina|N.C.;ND North Dakota|N.D.;OH Ohio
OK Oklahoma|Okla.;OR Oregon|Or.|Ore.;PA Pennsylvania|Pa.;RI Rhode Island|R.I.
SC South Carolina|S.C.;SD South Dakota|S.D.;TN Tennessee|Tenn.;TX Texas|Tex.;UT Utah
VT Vermont|Vt.;VA Virginia|Va.;WA Washington|Wash.;WV West Virginia|W. Va.|W.Va.
WI Wisconsin|Wis.;WY Wyoming|Wyo.
"""
_SPELLINGS = {row[:2]: row[3:].split("|") for row in re.split(r"[;\n]", _TABLE.strip())}

NAMES: dict[str, str] = {code: spellings[0] for code, spellings in _SPELLINGS.items()}
"""Each jurisdiction's name, by postal code."""

FIFTY: tuple[str, ...] = tuple(code for code in NAMES if code != "DC")

SPELLINGS: dict[str, str] = {each: NAMES[code] for code in FIFTY for each in _SPELLINGS[code]}
"""Each state's name, by that name and by its abbreviations in a citation."""

_FULL: dict[str, tuple[str, ...]] = {
    **{name: (code,) for code, name in NAMES.items()},
    **{f"Washington{comma} {dc}": ("DC",) for comma in (",", "") for dc in ("D.C.", "DC")},
    **{
        f"{name[0]}{dot} {name.split()[1]}": (code,)
        for code, name in NAMES.items()
        for dot in (".", "")
        if name.count(" ") == 1
    },
    **{
        spelling: (f"N{name[0]}", f"S{name[0]}")
        for name in ("Carolina", "Dakota")
        for spelling in (f"{name}s", f"North and South {name}", f"North & South {name}")
    },
    "Dist. of Columbia": ("DC",),
    "Hawai'i": ("HI",),
    "Hawaiʻi": ("HI",),
}
_SHORT = {short: (code,) for code, spellings in _SPELLINGS.items() for short in spellings[1:]}
_CODES = {
    spelling.casefold(): codes
    for spelling, codes in {**_FULL, **_SHORT, **{code: (code,) for code in NAMES}}.items()
}


def _any_of(spellings: list[str]) -> str:
    return "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))


_MENTION = re.compile(
    rf"(?<![\w.])(?=[A-Z])(?:(?P<name>{_any_of([*_FULL, *map(str.upper, _FULL)])})"
    rf"|(?P<short>{_any_of([*_SHORT])})|(?P<code>{'|'.join(NAMES)}))(?![^\W_])"
)
_REST_OF_CITATION = re.compile(
    r" (?:Code|Stat|Rev\b|Revised|Const\b|Gen\b|General (?:Laws|Stat)|Comp\b|Compiled|Civ\b|"
    r"Civil (?:Code|Prac)|Cent\b|Century|Codified|Cons\b|Consolidated|S\.?B\b|H\.?B\b|"
    r"C\.?P\.?L\.?R|R\.C\.|v\. |§|(?:19|20)\d\d\))"
)
_AFTER_SHORT_FORM = re.compile(r"\s*(?:$|[:;,|(—–=-]|and\b|[$\d])")
_SHOUTED = re.compile(r"[A-Z]{3,}")
_ALSO_WORDS = frozenset({"IN", "OR", "ME", "OK", "HI", "OH", "ID"})


class Mention(NamedTuple):
    code: str
    start: int
    end: int


def postal_code(jurisdiction: str) -> str | None:
    """The postal code for a name, code or citation abbreviation, in any letter case."""
    spelling = " ".join(jurisdiction.split()).casefold()
    spelling = re.sub(r"^(?:the )?(?:(?:state|commonwealth) of )?(?:us-)?| state$", "", spelling)
    codes = _CODES.get(spelling) or _CODES.get(f"{spelling}.", ())
    return codes[0] if len(codes) == 1 else None


def mentions(text: str) -> list[Mention]:
    """Each place where the text names a jurisdiction, other than inside a citation."""
    return [
        Mention(code, *match.span())
        for match in _MENTION.finditer(text)
        if _is_a_state(match, text)
        for code in _CODES[match[0].casefold()]
    ]


def _is_a_state(match: re.Match[str], text: str) -> bool:
    start, end = match.span()
    if _REST_OF_CITATION.match(text, end):
        return False
    if match["short"] and match[0].count(".") == 1:
        return bool(_AFTER_SHORT_FORM.match(text, end))
    if match[0] in _ALSO_WORDS:
        before, after = text[:start].rsplit(" ", 2)[-2:], text[end:].split(" ", 2)[:2]
        neighbours = [before[0] if not before[-1] else "", after[-1] if not after[0] else ""]
        return not any(_SHOUTED.fullmatch(word) for word in neighbours)
    return True
