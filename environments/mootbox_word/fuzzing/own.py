"""A user's own document with another cursor and other locks.

It borrows the simulator's reading of the file's structure, and none of its rules.
"""

from __future__ import annotations

import copy
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, cast, get_args

from mootbox.kit import File, Variation
from mootbox_legal.docx import xml
from mootbox_legal.docx.package import Part
from mootbox_legal.docx.xml import PERM_END, PERM_START, SDT, SECTION, Element, P, W
from mootbox_word.fuzzing import description
from mootbox_word.fuzzing.plan import Control, Cursor, Lock, Mode, Opening, Plan, Protection
from mootbox_word.model import control as stored
from mootbox_word.model.document import Document
from mootbox_word.model.story import Story
from mootbox_word.model.targets import paragraph_target


class Site(NamedTuple):
    """Somewhere to click."""

    story: Story
    paragraph: Element
    target: str
    cursor: Cursor
    text: str
    controls: tuple[Element, ...]
    """Innermost first."""


def sites(document: Document) -> list[list[Site]]:
    """The places of a document by kind, so that its one footnote is as likely as its body."""
    kinds: dict[object, list[Site]] = defaultdict(list)
    for story in document.stories.values():
        if story.kind == "comment":  # Nobody drafts a clause there.
            continue
        for number in range(len(story.paragraphs)):
            for site in _sites_in(story, number):
                controls = (document.controls[node] for node in site.controls)
                shape = tuple((each.type, each.level) for each in controls)
                kinds[story.kind, shape, site.cursor].append(site)
    return list(kinds.values())


def _sites_in(story: Story, number: int) -> Iterator[Site]:
    """A blank paragraph, or a point and a selection within each control's text and the rest."""
    paragraph, name = story.paragraphs[number], paragraph_target(story, number)
    blocks = tuple(story.ancestors(paragraph, SDT))
    if not story.end_of(number).slot:
        yield Site(story, paragraph, f"{name}@0", "inside", "", blocks)
    offset, seen = 0, set()
    for atom in story.row(number):
        text, controls = atom.text if atom.width else "", (*reversed(atom.controls), *blocks)
        if len(text) > 1 and controls not in seen:
            seen.add(controls)
            point = f"{name}@{offset + len(text) // 2}"
            yield Site(story, paragraph, point, "inside", text, controls)
            if len(text) > 2:
                selection = f"{name}@{offset + 1}..{name}@{offset + len(text) - 1}"
                yield Site(story, paragraph, selection, "part", text, controls)
        offset += len(text)


def plan_of(document: Document, site: Site) -> tuple[Plan, bool]:
    """The place as it is in the file, and whether its standing under protection is certain."""
    controls = tuple(_read(document.controls[node]) for node in site.controls)
    protection, known = _protection(document, site)
    tracking = document.tracks_by_choice
    is_deleted = any(True for node in site.controls for _ in node.iterancestors(*xml.REMOVALS))
    plan = Plan(controls, site.cursor, protection, cast(Any, site.story.kind), site.text, tracking)
    return plan, known and not is_deleted


def _read(control: stored.Control) -> Control:
    lock = stored.setting_value(control.node, stored.LOCK)
    return Control(
        type=cast(Any, control.type),
        lock=cast(Lock, lock) if lock in get_args(Lock) else None,
        level=control.level,
        tag=control.tag,
        title=control.title,
        placeholder=control.showing_placeholder,
        bound=control.binding is not None,
        temporary=control.temporary,
    )


def _protection(document: Document, site: Site) -> tuple[Protection | None, bool]:
    setting = xml.child(document.settings, W + "documentProtection")
    if setting is None or (mode := setting.get(W + "edit")) not in get_args(Mode):
        return None, True
    enforced = setting.get(W + "enforcement", "1") in ("1", "true", "on")
    protection = Protection(cast(Mode, mode), enforced)
    if not protection.restricts:
        return protection, True
    opening = _section(site) if mode == "forms" else _range(site)
    return replace(protection, opening=opening or "none"), opening is not None


def _section(site: Site) -> Opening | None:
    if site.story.name != "body" or site.paragraph.find(f".//{W}ffData") is not None:
        return None
    order = site.story.own(P, SECTION)
    section = next((e for e in order[order.index(site.paragraph) :] if e.tag == SECTION), None)
    # With no switch on the section, the standard protects it.
    switch = xml.child(section, W + "formProt")
    return "none" if switch is None or xml.is_on(switch) else "here"


def _range(site: Site) -> Opening | None:
    """Whether a permitted range holds the paragraph; None if one starts or ends in it."""
    if next(site.paragraph.iter(PERM_START, PERM_END), None) is not None:
        return None
    order = site.story.own(P, PERM_START, PERM_END)
    here = order.index(site.paragraph)
    starts = {each.get(xml.ID): each for each in order[:here] if each.tag == PERM_START}
    ends = {each.get(xml.ID) for each in order[here:] if each.tag == PERM_END}
    around = [start for name, start in starts.items() if name in ends]
    by_column = any(each.get(W + "colFirst") for each in order if each.tag == PERM_START)
    if by_column and next(site.story.ancestors(site.paragraph, xml.TABLE), None) is not None:
        return None
    if any(start.get(W + "edGrp") == "everyone" for start in around):
        return "here"
    return None if around else "none"  # Whether the user is a named editor is not in the file.


def with_locks(plan: Plan, site: Site, locks: Sequence[Lock | None]) -> Plan:
    """Lay locks over the controls, innermost first. Ordinary text gets a control to carry one."""
    controls = list(plan.controls)
    if not controls and locks[0] and _can_be_wrapped(site.paragraph):
        controls = [Control(level="block")]
    for depth, (control, lock) in enumerate(zip(controls, locks, strict=False)):
        if lock and not control.temporary:
            controls[depth] = replace(control, lock=lock)
    return replace(plan, controls=tuple(controls))


def _can_be_wrapped(paragraph: Element) -> bool:
    """A control cannot hold half of a field, and a text box may be stored twice."""
    holders = paragraph.iterancestors(xml.ALTERNATE)
    return next(holders, None) is None and paragraph.find(f".//{W}fldChar") is None


def variation(file: File, site: Site, document: Document, wanted: Plan) -> Variation:
    """The file with the locks of `wanted`, and the cursor at the site."""
    original, known = plan_of(document, site)
    if wanted.controls != original.controls:
        root = copy.deepcopy(document.parts[site.story.part].root)
        nodes = [_twin(node, root) for node in site.controls] or [_wrap(site.paragraph, root)]
        for node, control in zip(nodes, wanted.controls, strict=True):
            if control.lock:
                stored.set_setting(node, stored.LOCK).set(xml.VAL, control.lock)
        part = Part.of(root, strict=document.parts[site.story.part].strict)
        changed = Document({**document.parts, site.story.part: part}, document.main)
        file = File(file.name, changed.data)
    found = description.variation(wanted, file, site.target, known=known)
    change = "as it is" if wanted == original else "with a lock changed"
    change = "with a control added" if len(wanted.controls) > len(site.controls) else change
    rest = found.summary[0].lower() + found.summary[1:]
    return replace(found, summary=f"In {file.name} {change}, at {site.target}, {rest}")


def _twin(element: Element, root: Element) -> Element:
    parent = element.getparent()
    return root if parent is None else _twin(parent, root)[parent.index(element)]


def _wrap(original: Element, root: Element) -> Element:
    paragraph, control = _twin(original, root), xml.make("sdt")
    paragraph.addprevious(control)
    xml.ensure(control, xml.SDT_CONTENT).append(paragraph)
    return control
