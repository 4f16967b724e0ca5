"""Writing w:rPr, w:pPr, w:tblPr and their kin: in the schema's order, and as tracked changes."""

from __future__ import annotations

import copy

from mootbox_legal.docx import xml
from mootbox_legal.docx.xml import Element, W
from mootbox_word.editing.draft import Draft

_SIDES = "top start left bottom end right insideH insideV"
# Word calls a file damaged if these children come in another order.
_ORDERS = {
    "rPr": """ins del moveFrom moveTo rStyle rFonts b bCs i iCs caps smallCaps strike dstrike
        outline shadow emboss imprint noProof snapToGrid vanish webHidden color spacing w kern
        position sz szCs highlight u effect bdr shd fitText vertAlign rtl cs em lang
        eastAsianLayout specVanish oMath rPrChange""",
    "pPr": """pStyle keepNext keepLines pageBreakBefore framePr widowControl numPr
        suppressLineNumbers pBdr shd tabs suppressAutoHyphens kinsoku wordWrap overflowPunct
        topLinePunct autoSpaceDE autoSpaceDN bidi adjustRightInd snapToGrid spacing ind
        contextualSpacing mirrorIndents suppressOverlap jc textDirection textAlignment
        textboxTightWrap outlineLvl divId cnfStyle rPr sectPr pPrChange""",
    "tblPr": """tblStyle tblpPr tblOverlap bidiVisual tblStyleRowBandSize tblStyleColBandSize tblW
        jc tblCellSpacing tblInd tblBorders shd tblLayout tblCellMar tblLook tblCaption
        tblDescription tblPrChange""",
    "trPr": """cnfStyle divId gridBefore gridAfter wBefore wAfter cantSplit trHeight tblHeader
        tblCellSpacing jc hidden ins del trPrChange""",
    "tcPr": """cnfStyle tcW gridSpan hMerge vMerge tcBorders shd noWrap tcMar textDirection
        tcFitText vAlign hideMark headers cellIns cellDel cellMerge tcPrChange""",
    "sectPr": """headerReference footerReference footnotePr endnotePr type pgSz pgMar paperSrc
        pgBorders lnNumType pgNumType cols formProt vAlign noEndnote titlePg textDirection bidi
        rtlGutter docGrid printerSettings sectPrChange""",
    "style": """name aliases basedOn next link autoRedefine hidden uiPriority semiHidden
        unhideWhenUsed qFormat locked personal personalCompose personalReply rsid pPr rPr tblPr
        trPr tcPr tblStylePr""",
    "lvl": """start numFmt lvlRestart pStyle isLgl suff lvlText lvlPicBulletId legacy lvlJc pPr
        rPr""",
    "numbering": "numPicBullet abstractNum num numIdMacAtCleanup",
    "numPr": "ilvl numId",
    **dict.fromkeys(("tblBorders", "tcBorders", "tblCellMar", "tcMar"), _SIDES),
    "p": "pPr",
    "r": "rPr",
    "tbl": "tblPr tblGrid",
    "tr": "tblPrEx trPr",
    "tc": "tcPr",
}
_RANKS = {
    W + owner: {W + name: rank for rank, name in enumerate(names.split())}
    for owner, names in _ORDERS.items()
}
# What a tracked change of formatting does not cover.
NOT_FORMATTING = {xml.RPR, xml.SECTION, *xml.REVISIONS} | {
    W + name for name in ("headerReference", "footerReference", "cellIns", "cellDel", "cellMerge")
}


def add(parent: Element, child: Element) -> Element:
    """Put the child where the schema has it, after any others of its kind."""
    ranks = _RANKS[parent.tag]
    rank = ranks[child.tag]
    earlier = (n for n, each in enumerate(parent, 1) if ranks.get(each.tag, rank + 1) <= rank)
    parent.insert(max(earlier, default=0), child)
    return child


def ensure(parent: Element, *path: str) -> Element:
    """The descendant at a path of names, made where it is missing."""
    for name in path:
        found = xml.child(parent, W + name)
        parent = add(parent, xml.make(name)) if found is None else found
    return parent


def put(parent: Element, tag: str, /, **attributes: str) -> Element:
    """A new child in place of any of that name."""
    drop(parent, tag)
    return add(parent, xml.make(tag, **attributes))


def drop(parent: Element, name: str) -> None:
    xml.discard(xml.child(parent, W + name))


def changing(draft: Draft, properties: Element) -> Element:
    """Call it before a change: with tracking on, it records what the properties were."""
    name = xml.local(properties.tag)
    if draft.tracking and xml.child(properties, f"{W}{name}Change") is None:
        before = xml.make(name)
        before.extend(copy.deepcopy(n) for n in properties if n.tag not in NOT_FORMATTING)
        properties.append(change := draft.revision(f"{name}Change"))
        change.append(before)
    return properties
