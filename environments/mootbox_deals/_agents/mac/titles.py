"""How the reference agent tells an M&A agreement from any other contract."""

import re

from mootbox_deals._agents.patterns import pattern

_DEAL = (
    r"plan of (?:merger|reorgani[sz]ation|arrangement|amalgamation|acquisition"
    r"|(?:share )?exchange)|agreement of merger|(?:merger|acquisition|amalgamation|arrangement"
    r"|combination|transaction|implementation|tender offer|share exchange|sale and purchase"
    r"|purchase and sale|purchase and assumption)(?: and \w+)? (?:agreement|deed)"
    r"|(?:stock|shares?|assets?|equity|interests?|units?|business) (?:purchase|sale|transfer)"
    r"(?: and \w+)? agreement|agreement for the (?:sale|purchase)(?: and \w+)? of (?:\w+ ){0,4}"
    r"(?:shares?|stock|assets|business)"
)
_OTHER = (
    r"\b(?:credit|loan|facilit(?:y|ies)|security|financing|supply|services?|licen[sc]e|lease|agency"
    r"|distribut\w+|employment|underwriting|sponsorship|development|manufacturing|voting|support"
    r"|consulting|collaboration|marketing|reseller|franchise|alliance|venture|escrow|guarant\w+"
    r"|disclosure|confidentiality|subscription|rights|(?:notes?|receivables?|power|products?|bond"
    r"|loans?|gas|oil|energy|equipment|property|estate|warrant|preferred (?:stock|shares?))"
    r" (?:purchase|sale)(?: and \w+)?) agreement|\bindenture\b|promissory note"
)
# These may sell a business or only raise money, so the terms decide.
_EITHER = r"(?:purchase|sale|contribution|exchange|reorgani[sz]ation|offer|master) agreement"
_ANY_TITLE = re.compile(
    r"\b(?!THIS|This|THE|The)[A-Z][\w-]+\s+(?:AGREEMENT|Agreement|CONTRACT|Contract|LETTER"
    r"|ASSIGNMENT|FACILITY|LICENSE|LEASE|GUARANTY|NOTE|WARRANT)\b"
)
_MENTION = r"(?:\b(?:the|an?|certain)\s|[\"“])\s*(?:[\w&-]+ ){0,2}$"
_DEAL_TERMS = (
    r"merger sub\b|surviving (?:corporation|company|entity)|merger consideration|the merger\b"
    r"|(?:purchased|acquired) (?:assets|shares|interests)|assumed liabilities"
    r"|(?:all|100%) of the (?:issued and )?outstanding|entire issued share capital"
    r"|substantially all (?:of )?(?:the|its) assets"
)
_COVER_LENGTH = 1000


def is_deal(opening: str) -> bool:
    """Whether a document is an M&A agreement, going by its own title or else by its terms."""
    deal = _own_title(_DEAL, opening)
    other = _own_title(_OTHER, opening[: deal.end() if deal else _COVER_LENGTH])
    if other and not (deal and deal.start() < other.start()):
        return False
    first = _ANY_TITLE.search(opening, 0, _COVER_LENGTH)
    if deal and (first is None or deal.start() < _COVER_LENGTH):
        return True
    terms = len(pattern(_DEAL_TERMS).findall(opening))
    if first is None:
        return terms >= 2 or bool(pattern(_DEAL).search(opening, 0, _COVER_LENGTH))
    named = pattern(_DEAL).search(opening)
    is_first = named is not None and named.start() < first.end()
    return is_first or (terms >= 1 and bool(pattern(_EITHER).search(first[0])))


def _own_title(kind: str, opening: str) -> re.Match[str] | None:
    """The first title of a kind that is not a mention of another document: "under the ..."."""
    for title in pattern(kind).finditer(opening):
        lead = opening[max(0, title.start() - 40) : title.start()]
        if "\n\n" in lead[-4:] or not pattern(_MENTION).search(lead):
            return title
    return None
