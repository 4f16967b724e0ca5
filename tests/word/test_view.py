from lxml import html

from mootbox._grading.grader import Grader
from mootbox.kit import Evidence
from mootbox_word import agents
from mootbox_word._environment import Word
from mootbox_word.model.document import load
from tests.word.helper import docx, p, sdt, session_of


def view_of(session):
    return html.fromstring(str(Word.view(session.record(), [])))


def test_the_redline_shows_the_edit_the_lock_and_the_cursor():
    page = view_of(session_of("word-locked-control", agents.unlock_and_relock))
    [control] = page.find_class("word-locked")
    assert "Governing Law · locked against editing and deletion" in control.text_content()
    assert control.find_class("word-cursor")
    assert "".join(control.xpath(".//del/text()")) == "[GOVERNING LAW PLACEHOLDER]"
    assert "".join(control.xpath(".//ins/text()")) == agents.CLAUSE


def test_all_evidence_has_its_anchor():
    for name in ("reference", "beside-control", "elsewhere", "unlock-and-relock", "fragment-left"):
        session = session_of("word-locked-control", agents.AGENTS[name])
        anchors = set(" ".join(view_of(session).xpath("//@data-anchor")).split())
        grades = Grader(None).grade(session).criteria
        named = {item.anchor for grade in grades for item in grade.evidence if item.anchor}
        assert named and named <= anchors


def test_evidence_in_what_was_not_changed_has_its_place():
    session = session_of("rename-defined-term", [])
    grades = Grader(None).grade(session).criteria
    page = html.fromstring(str(Word.view(session.record(), grades)))
    cited = {item.anchor: item.quote for grade in grades for item in grade.evidence if item.anchor}
    far = [
        (Evidence(quote="", anchor=f"{story.name}-0"), story.paragraph_text(0))
        for story in load(session.scenario.settings.document).stories.values()
        if story.kind in ("header", "footnote")
    ]
    assert cited and cited.keys() <= set(page.xpath("//@data-anchor"))
    assert len(far) > 1 and not page.find_class("word-changed")
    for evidence, text in far:
        grade = grades[0].model_copy(update={"evidence": (evidence,)})
        page = html.fromstring(str(Word.view(session.record(), [grade])))
        [place] = page.xpath(f"//*[@data-anchor='{evidence.anchor}']")
        assert text.strip() in place.text_content()


def test_text_stays_text():
    markup = "&lt;script>alert(1)&lt;/script>"
    step = ("insert_paragraph", {"text": "<img src=x>"})
    page = view_of(session_of("word-free-cursor", [step], docx(p(sdt(markup, markup)))))
    assert not page.xpath("//script | //img")
    assert "<img src=x>" in page.text_content()


def test_a_long_document_is_shown_around_its_changes():
    document = docx(*(p(f"Paragraph {n}.") for n in range(500)))
    text = view_of(session_of("word-free-cursor", agents.reference, document)).text_content()
    assert "Paragraph 499." in text and "Paragraph 100." not in text
