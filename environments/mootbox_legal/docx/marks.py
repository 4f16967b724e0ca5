"""What Word shows for content that holds no text: symbols, form fields and equations."""

import re

from mootbox_legal.docx import xml
from mootbox_legal.docx.xml import Element, W
from mootbox_legal.symbol_fonts import UNKNOWN, as_drawn

_OPERATORS = {"f": ("num", "/", "den"), "sSup": ("e", "^", "sup"), "sSub": ("e", "_", "sub")}


def symbol(node: Element) -> str:
    """The one character of a `w:sym`."""
    code = node.get(W + "char", "")
    if not re.fullmatch(r"[0-9A-Fa-f]{1,4}", code):
        return UNKNOWN
    sign = as_drawn(chr(int(code, 16)), node.get(W + "font", ""))
    return sign if sign.isprintable() or sign.isspace() else UNKNOWN


def form_value(bracket: Element) -> str:
    """A check box's state or a drop-down's choice, which the field's opening bracket holds."""
    data = xml.child(bracket, W + "ffData")
    box, choices = xml.child(data, W + "checkBox"), xml.child(data, W + "ddList")
    if (box is None and choices is None) or _has_result(bracket):
        return ""
    if choices is not None:
        entries = [each.get(xml.VAL, "") for each in choices.iterchildren(W + "listEntry")]
        chosen = xml.value(choices, W + "result") or xml.value(choices, W + "default")
        return "".join(entries[xml.integer(chosen, 0) :][:1])
    state = xml.child(box, W + "checked")
    return "☒" if xml.is_on(xml.child(box, W + "default") if state is None else state) else "☐"


def _has_result(bracket: Element) -> bool:
    """Some programs write the value as text too."""
    for run in xml.parent_of(bracket).itersiblings(xml.RUN):
        for node in run:
            if node.tag == W + "fldChar" and node.get(W + "fldCharType") != "separate":
                return False
            if node.tag == W + "sym" or (node.tag == xml.TEXT and (node.text or "").strip()):
                return True
    return False


def object_text(node: Element) -> str:
    """An equation on one line, or the words under a phonetic guide."""
    if node.tag == W + "ruby":
        return "".join(text.text or "" for text in node.iterfind(f"{W}rubyBase//{xml.TEXT}"))
    return equation(node) if node.tag.endswith(("}oMath", "}oMathPara")) else ""


def equation(node: Element) -> str:
    name = xml.local(node.tag)
    if name == "t":
        return node.text or ""
    if name.endswith("Pr") or node.tag in xml.REMOVALS:
        return ""

    def part(child: str, before: str = "") -> str:
        text = "".join(map(equation, node.iterfind(f"{{*}}{child}")))
        return text and before + (text if re.fullmatch(r"[\w.,$%]+", text) else f"({text})")

    def sign(setting: str, default: str) -> str:
        found = node.find(f"{{*}}{name}Pr/{{*}}{setting}")
        return default if found is None else str(next(iter(found.values()), default))

    if name in _OPERATORS:
        left, operator, right = _OPERATORS[name]
        before = node.getprevious()
        # Two and a half is not 21/2.
        gap = name == "f" and before is not None and xml.local(before.tag) == "r"
        gap = gap and before is not None and equation(before)[-1:].isdigit()
        return " " * gap + part(left) + part(right, operator)
    if name == "sSubSup":
        return part("e") + part("sub", "_") + part("sup", "^")
    if name == "nary":
        return f"{sign('chr', '∫')}{part('sub', '_')}{part('sup', '^')} {part('e')}"
    if name == "rad":
        return part("deg", "^") + part("e", "√")
    if name == "d":
        inside = sign("sepChr", "|").join(map(equation, node.iterfind("{*}e")))
        return sign("begChr", "(") + inside + sign("endChr", ")")
    between = {"eqArr": "; ", "m": "; ", "mr": ", ", "func": " ", "oMathPara": " "}.get(name, "")
    return between.join(filter(None, map(equation, node)))
