"""The body that Outlook stores as RTF, which is most often HTML in a wrapping (MS-OXRTFEX)."""

import codecs
import html
import re
from dataclasses import dataclass, replace

_TOKEN = re.compile(
    r"\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|((?:\\'[0-9a-fA-F]{2}|[^\\{}\r\n])+)|\\(.)|([{}])",
    re.DOTALL,
)
_FONT = re.compile(r"\\f(\d{1,10})(?:\\[a-z]+ ?)*?\\fcharset(\d{1,3})")
_CODE_PAGES = {128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258}
_CODE_PAGES |= {177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250}
_NOT_TEXT = frozenset({"fonttbl", "colortbl", "stylesheet", "info", "pict", "object", "pntext"})
_SIGNS = {"lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”", "bullet": "•"}
_SIGNS |= {"endash": "–", "emdash": "—", "tab": "\t", "~": "\u00a0", "_": "-", "cell": " | "}
_SIGNS |= {"par": "\n", "line": "\n", "row": "\n", "{": "{", "}": "}", "\\": "\\"}
_TAGS = {"strike": "s", "striked": "s", "super": "sup", "sub": "sub"}


@dataclass
class _Group:
    code_page: int
    is_skipped: bool = False
    is_only_for_rtf: bool = False
    stand_ins: int = 1
    """How many characters follow a Unicode one, for readers that lack it."""
    tags: frozenset[str] = frozenset()


def body_of(data: bytes) -> str:
    """As HTML: the original, or else the text with its struck-out and raised parts."""
    rtf = data.decode("latin-1").rstrip("\0")
    is_html = "\\fromhtml" in rtf[:200]
    named = re.search(r"\\ansicpg(\d{1,5})", rtf[:200])
    usual = int(named[1]) if named else 1252
    fonts = {int(font): _CODE_PAGES.get(int(set_), usual) for font, set_ in _FONT.findall(rtf)}
    stack, out, to_skip = [_Group(usual)], [], 0
    for word, digits, plain, sign, brace in _TOKEN.findall(rtf):
        group, number, text = stack[-1], int(digits or 1), _SIGNS.get(word or sign, "")
        if brace == "{":
            stack.append(replace(group))
        elif brace:
            stack = stack[:-1] or stack
        elif plain:
            raw = re.sub(r"\\'(..)", lambda code: chr(int(code[1], 16)), plain)[to_skip:]
            text = _decode(raw.encode("latin-1"), group.code_page)
        elif word == "u":
            text = chr(number % 65536)
        elif sign == "*" or word in _NOT_TEXT:
            group.is_skipped = True
        elif word == "htmltag":
            group.is_skipped, group.is_only_for_rtf, group.code_page = False, False, usual
        elif word == "htmlrtf":
            group.is_only_for_rtf = bool(number)
        elif word == "uc":
            group.stand_ins = max(0, number)
        elif word == "f":
            group.code_page = fonts.get(number, usual)
        elif word in _TAGS:
            group.tags = group.tags | {_TAGS[word]} if number else group.tags - {_TAGS[word]}
        elif word in ("plain", "nosupersub"):
            group.tags &= {"s"} if word == "nosupersub" else set()
        to_skip = group.stand_ins if word == "u" else 0
        if text and not (group.is_skipped or group.is_only_for_rtf):
            out.append(text if is_html else _as_html(text, group.tags))
    return "".join(out).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _decode(data: bytes, code_page: int) -> str:
    try:
        return codecs.decode(data, f"cp{code_page}", "replace")
    except LookupError:
        return data.decode("ascii", "replace")


def _as_html(text: str, tags: frozenset[str]) -> str:
    text = html.escape(text).replace("\n", "<br>")
    for tag in tags:
        text = f"<{tag}>{text}</{tag}>"
    return text
