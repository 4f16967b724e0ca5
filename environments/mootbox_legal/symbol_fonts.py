"""Fonts that draw a sign where the file holds a letter: in Symbol, "£" is "≤"."""

UNKNOWN = "\ufffd"
_PRIVATE = 0xF000
"""Word and PDF writers add this to the code."""


def _from(first: int, signs: str) -> dict[int, str]:
    return dict(enumerate(signs, first))


_FONTS = {
    "symbol": _from(0x21, "!∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾")
    | _from(0x61, "αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼")
    | _from(0xA0, "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉")
    | _from(0xD0, "∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪")
    | _from(0xF1, "〉∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭"),
    "wingdings": {0x22: "✂", 0x28: "☎", 0x2A: "✉", 0x46: "☞", 0x9F: "•", 0xAB: "★", 0xD8: "➢"}
    | _from(0x4A, "☺😐☹")
    | _from(0x6C, "●❍■☐☐☐☐⬧⧫◆❖⬥☒")
    | _from(0x80, "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿")
    | _from(0xA1, "○○○◉◎○▪☐")
    | _from(0xDF, "←→↑↓")
    | _from(0xE7, "←→↑↓")
    | _from(0xEF, "⇦⇨⇧⇩")
    | _from(0xFB, "✗✓☒☑"),
    "wingdings2": {0x2A: "☐", 0x97: "•", 0x98: "●", 0x99: "○", 0xA2: "■", 0xA3: "☐"}
    | _from(0x4F, "✗✓☒☑☒☒"),
    "wingdings3": {},
    "webdings": {0x61: "✓", 0x63: "☐", 0x72: "✗"},
}
_ALIASES = {"symbolmt": "symbol", "wingdings-regular": "wingdings"}


def as_drawn(text: str, font: str) -> str:
    """The text as that font shows it, character for character."""
    name = font.rpartition("+")[2].replace(" ", "").lower()
    signs = _FONTS.get(_ALIASES.get(name, name))
    if signs is None:
        return text

    def drawn(character: str) -> str:
        code = ord(character) - _PRIVATE * ("\uf000" <= character <= "\uf0ff")
        if character.isspace() or code > 0xFF:
            return character
        return " " if code == ord(" ") else signs.get(code, UNKNOWN)

    return "".join(map(drawn, text))
