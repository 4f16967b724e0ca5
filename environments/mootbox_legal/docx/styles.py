"""A document's styles, and the formatting that a run or a paragraph ends up with."""

from mootbox_legal.docx import xml
from mootbox_legal.docx.xml import PPR, RPR, Element, W

_TOGGLES = frozenset(
    W + name for name in ("b", "i", "caps", "smallCaps", "strike", "vanish", "outline", "shadow")
)


class Styles:
    def __init__(self, root: Element | None) -> None:
        styles = [] if root is None else list(root.iterchildren(W + "style"))
        self.by_id = {style.get(W + "styleId", ""): style for style in styles}
        defaults = (
            name
            for name, style in self.by_id.items()
            if style.get(W + "type") == "paragraph" and xml.is_true(style, W + "default")
        )
        self._default = next(defaults, None)
        self._base = None if root is None else root.find(f"{W}docDefaults/{W}rPrDefault/{RPR}")
        self._looks: dict[tuple[str | None, str | None], dict[str, Element]] = {}

    def chain(self, name: str | None) -> dict[str, Element]:
        """A style first, and then those that it is based on, by id."""
        chain: dict[str, Element] = {}
        while name is not None and name in self.by_id and name not in chain:
            chain[name] = self.by_id[name]
            name = xml.value(chain[name], W + "basedOn")
        return chain

    def of_paragraph(self, paragraph: Element) -> dict[str, Element]:
        return self.chain(self._style_of(paragraph))

    def look(self, run: Element, paragraph: Element) -> dict[str, Element]:
        """The run's properties by tag, with those that it inherits. Table styles are left out."""
        own = xml.child(run, RPR)
        key = self._style_of(paragraph), xml.value(own, W + "rStyle")
        if key not in self._looks:
            outer, inner = map(self._given_by, key)
            look = _by_tag(self._base) | outer | inner
            for tag in _TOGGLES & outer.keys() & inner.keys():
                # Two styles that both turn one of these on cancel each other.
                if xml.is_on(outer[tag]) == xml.is_on(inner[tag]):
                    del look[tag]
                elif xml.is_on(outer[tag]):
                    look[tag] = outer[tag]
            self._looks[key] = look
        return self._looks[key] | _by_tag(own)

    def _style_of(self, paragraph: Element) -> str | None:
        return xml.value(xml.child(paragraph, PPR), W + "pStyle") or self._default

    def _given_by(self, name: str | None) -> dict[str, Element]:
        given: dict[str, Element] = {}
        for style in self.chain(name).values():
            given = _by_tag(xml.child(style, RPR)) | given
        return given


def _by_tag(properties: Element | None) -> dict[str, Element]:
    return {} if properties is None else {each.tag: each for each in properties}
