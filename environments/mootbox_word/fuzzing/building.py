"""Writes a plan as a .docx, from the cursor outwards, with as few paragraphs as it allows."""

from __future__ import annotations

import html
import re
from dataclasses import replace
from itertools import count
from xml.sax.saxutils import quoteattr

from mootbox.kit import File
from mootbox_word.fuzzing import markup
from mootbox_word.fuzzing.fitting import possible_control
from mootbox_word.fuzzing.markup import AUTHORSHIP, paragraph, run, value
from mootbox_word.fuzzing.plan import CONTAINERS, Control, Level, Plan, Where

# Stands in the text at each end of the selection, until the offsets have been counted.
_MARK = "\x01"
_TEXT = re.compile(r"<w:t [^>]*>([^<]*)")
_FIRST_ID = 101
_LEAD, _TRAIL = "This Agreement is subject to ", ", as the parties have agreed."
_FILLER = "Each party shall bear its own costs. "
_TYPES = {
    "PlainText": "<w:text/>",
    "Group": "<w:group/>",
    "ComboBox": "<w:comboBox>{item}</w:comboBox>",
    "DropDownList": "<w:dropDownList>{item}</w:dropDownList>",
    "DatePicker": '<w:date><w:dateFormat w:val="d MMMM yyyy"/></w:date>',
    "BuildingBlockGallery": f"<w:docPartList>{value('docPartGallery', 'Custom 1')}</w:docPartList>",
    "RepeatingSection": "<w15:repeatingSection/>",
    "CheckBox": '<w14:checkbox><w14:checked w14:val="0"/></w14:checkbox>',
    "Picture": "<w:picture/>",
}


def build(plan: Plan) -> tuple[File, str]:
    """The document, and the target of its selection."""
    builder = _Builder(plan)
    story = builder.story()
    return File("agreement.docx", builder.package(story.replace(_MARK, ""))), _target(plan, story)


def _target(plan: Plan, story: str) -> str:
    if _MARK not in story:
        edge = "" if plan.cursor == "whole" else f"@{plan.cursor}"
        return f"control:{_FIRST_ID}{edge}"
    prefix = "" if plan.story == "body" else f"{plan.story}1/"
    points = []
    for mark in re.finditer(_MARK, story):
        *earlier, own = story[: mark.start()].split("<w:p>")
        offset = len(html.unescape("".join(_TEXT.findall(own))).replace(_MARK, ""))
        points.append(f"{prefix}paragraph:{len(earlier) - 1}@{offset}")
    return "..".join(dict.fromkeys(points))


def _marked(plan: Plan) -> str:
    text, middle = plan.text, len(plan.text) // 2
    cuts = {"inside": [middle], "crosses": [middle], "part": [1, len(text) - 1]}
    if not plan.controls:
        cuts |= {"whole": [0, len(text)], "start": [0], "end": [len(text)]}
    for cut in reversed(cuts.get(plan.cursor, [])):
        text = text[:cut] + _MARK + text[cut:]
    return text


class _Builder:
    def __init__(self, plan: Plan) -> None:
        self._plan, self._rest = plan, plan.surroundings
        self._ids = count(_FIRST_ID + 1)
        self._bound_values: list[str] = []
        self._waiting = list(self._rest.neighbours)
        self._opening = plan.protection.opening if plan.protection else "none"
        self._for_forms = plan.protection is not None and plan.protection.mode == "forms"

    def story(self) -> str:
        plan = self._plan
        xml, level = self._runs(), "run"
        for depth, control in enumerate(plan.controls):
            xml = self._raised(xml, level, control.level, depth)
            xml, level = self._control(control, xml, plan.text, at_cursor=not depth), control.level
            if not depth and plan.cursor in ("covers", "crosses"):
                lead = run(_LEAD[:-4] + _MARK + _LEAD[-4:])
                trail = run(_TRAIL[:4] + _MARK * (plan.cursor == "covers") + _TRAIL[4:])
                wrap = str if level == "run" else paragraph
                xml = wrap(lead) + xml + (wrap(trail) if _MARK in trail else "")
        xml = self._raised(xml, level, "block", len(plan.controls))
        if self._rest.table and "<w:tbl>" not in xml:
            xml = markup.table(f"<w:tr>{markup.cell(xml)}</w:tr>")
        if self._opening == "here" and not self._for_forms:
            xml = self._permitted(xml)
        filler = paragraph(run(_FILLER))
        above = self._opening_elsewhere() + self._long() + filler * self._rest.above
        above += self._apart("left", "above")
        return markup.closed(
            above + xml + self._apart("right", "below") + filler * self._rest.below
        )

    def _runs(self) -> str:
        plan, text = self._plan, _marked(self._plan)
        first = plan.controls[0] if plan.controls else Control()
        if first.type == "Picture":
            return markup.PICTURE
        if first.placeholder:
            return run(text, value("color", "808080"))
        pieces = re.findall(".{1,4}", text) if self._rest.split_runs else [text]
        xml = '<w:proofErr w:type="spellStart"/><w:proofErr w:type="spellEnd"/>'.join(
            run(piece, "<w:b/>" * (number % 2 and first.type in CONTAINERS))
            for number, piece in enumerate(pieces)
        )
        if self._rest.revisions:
            old = "<w:r><w:delText>sixty days</w:delText></w:r>"
            new = f'<w:ins w:id="2" {AUTHORSHIP}>{xml}</w:ins>' if plan.text else xml
            xml = f'<w:del w:id="1" {AUTHORSHIP}>{old}</w:del>{new}'
        return xml

    def _raised(self, xml: str, level: str, wanted: Level, depth: int) -> str:
        """Content of one level, wrapped until it is of another."""
        while level != wanted:
            if level == "run":
                xml, level = paragraph(self._line(xml, depth)), "block"
            elif level == "block":
                xml, level = markup.cell(xml), "cell"
            elif level == "cell":
                xml, level = f"<w:tr>{xml}</w:tr>", "row"
            else:
                xml, level = markup.table(xml), "block"
        return xml

    def _line(self, xml: str, depth: int) -> str:
        """The cursor's paragraph, with the words and controls that share it."""
        plan = self._plan
        if self._opening == "field" and not plan.controls:
            xml = markup.form_field(xml)
        if plan.controls and not depth:  # The whole paragraph is the first control's text.
            first = plan.controls[0]
            is_roomy = first.type in CONTAINERS and not first.placeholder
            if not is_roomy or plan.cursor not in ("inside", "part"):
                return xml
        if self._rest.sentence:
            xml = run(_LEAD) + xml + run(_TRAIL)
        left = "".join(each + run(" and ") for each in self._neighbours("left"))
        return left + xml + "".join(run(" and ") + each for each in self._neighbours("right"))

    def _control(self, control: Control, content: str, text: str, *, at_cursor: bool) -> str:
        number = _FIRST_ID if at_cursor else next(self._ids)
        kind = _TYPES.get(control.type, "").format(
            item=f"<w:listItem w:displayText={quoteattr(text)} w:value={quoteattr(text)}/>"
        )
        if control.bound:
            kind = markup.binding(len(self._bound_values)) + kind
            self._bound_values.append("" if control.placeholder else text)
        if control.type == "RepeatingSection":  # Its text lies in an item, which shares its lock.
            item = replace(control, type="RichText")
            content = _sdt(item, number, "<w15:repeatingSectionItem/>", content)
            number = next(self._ids)
        return _sdt(control, number, kind, content)

    def _neighbours(self, *places: Where) -> list[str]:
        found = []
        for neighbour in [each for each in self._waiting if each.where in places]:
            self._waiting.remove(neighbour)
            control, text = neighbour.control, "[GOVERNING LAW PLACEHOLDER]"
            if neighbour.twin and self._plan.controls:
                model, text = self._plan.controls[0], self._plan.text
                control = replace(control, tag=model.tag, title=model.title)
            if control.type in ("RepeatingSection", "CheckBox", "Picture"):
                control = replace(control, type="RichText")
            control = possible_control(replace(control, level="run"))
            found.append(self._control(control, run(text), text, at_cursor=False))
        return found

    def _apart(self, *places: Where) -> str:
        """Neighbours in paragraphs of their own, with those that the cursor's had no room for."""
        own = (*places, "header") if self._plan.story == "header" else places
        return "".join(map(paragraph, self._neighbours(*own)))

    def _long(self) -> str:
        if not self._rest.long:
            return ""
        fields = (_sdt(Control(), None, "", run(_FILLER)) for _ in range(30))
        return paragraph("".join(fields) + run(_FILLER * 650))

    def _permitted(self, blocks: str) -> str:
        return f'<w:permStart w:id="3" w:edGrp="everyone"/>{blocks}<w:permEnd w:id="3"/>'

    def _opening_elsewhere(self) -> str:
        if self._opening == "elsewhere" and not self._for_forms:
            return paragraph(self._permitted(run(_FILLER)))
        return self._first_section() if self._plan.story == "body" else ""

    def _first_section(self) -> str:
        """Under protection for forms, a section that is protected if the cursor's is not."""
        if not self._for_forms or self._opening not in ("here", "elsewhere"):
            return ""
        section = value("formProt", int(self._opening == "here"))
        return paragraph(f"<w:pPr><w:sectPr>{section}</w:sectPr></w:pPr>{run(_FILLER)}")

    def package(self, story: str) -> bytes:
        kind, contents = self._plan.story, {}
        if header := self._apart("header"):
            contents["header"] = header
        anchor = ""
        if kind in ("footnote", "endnote"):
            contents[f"{kind}s"] = f'<w:{kind} w:id="4">{story}</w:{kind}>'
            anchor = f'<w:r><w:{kind}Reference w:id="4"/></w:r>'
        elif kind == "textbox":
            anchor = markup.text_box(story)
        elif kind != "body":
            contents[kind] = story
        if kind != "body":
            story = self._first_section() + paragraph(run(_FILLER) + anchor)
        section = "".join(
            f'<w:{part}Reference w:type="default" r:id="{part}"/>'
            for part in ("header", "footer")
            if part in contents
        )
        if self._for_forms:
            section += value("formProt", int(self._opening != "here"))
        contents["document"] = f"<w:body>{story}<w:sectPr>{section}</w:sectPr></w:body>"
        contents["settings"] = "<w:trackRevisions/>" * self._plan.tracking
        if protection := self._plan.protection:
            contents["settings"] += (
                f'<w:documentProtection w:edit="{protection.mode}" '
                f'w:enforcement="{int(protection.enforced)}"/>'
            )
        return markup.package(contents, self._bound_values)


def _sdt(control: Control, number: int | None, kind: str, content: str) -> str:
    named = {"alias": control.title, "tag": control.tag, "id": number, "lock": control.lock}
    properties = "".join(value(name, text) for name, text in named.items() if text)
    properties += "<w:temporary/>" * control.temporary + "<w:showingPlcHdr/>" * control.placeholder
    return (
        f"<w:sdt><w:sdtPr>{properties}{kind}</w:sdtPr>"
        f"<w:sdtContent>{content}</w:sdtContent></w:sdt>"
    )
