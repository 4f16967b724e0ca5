"""Queues, loading, errors and the life of objects."""

import pytest

from mootbox._session.model import AgentIdentity
from tests.officejs.relay import Refused
from tests.word.helper import docx, p, run, sdt

TWO = docx(p("One ", run("bold", "<w:b/>")), p("Two"), p("Three"))
LOCKED = docx(p("Law: ", sdt("law", "Texas", "sdtContentLocked"), "."), p("End"))


def test_nothing_happens_before_a_sync_and_a_run_ends_with_one(pane):
    word = pane(TWO)
    word.script("const c = new Word.RequestContext(); c.document.body.insertText('x', 'End');")
    assert word.changes == []
    word.run("body.insertText('!', 'End');")
    assert word.texts[-1] == "Three!"


def test_a_run_that_throws_sends_nothing_more(pane):
    word = pane(TWO)
    with pytest.raises(Refused, match="mine"):
        word.run("body.insertText('!', 'End'); throw new Error('mine');")
    assert word.changes == []


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("return body.text", "PropertyNotLoaded"),
        ("body.load('text'); return body.text", "PropertyNotLoaded"),
        ("await read(body); return body.style", "PropertyNotLoaded"),
        ("return body.paragraphs.items", "PropertyNotLoaded"),
        ("return body.tables.getFirstOrNullObject().isNullObject", "PropertyNotLoaded"),
        ("return body.getOoxml().value", "ValueNotLoaded"),
        ("body.tables.getFirst()", "ItemNotFound"),
        ("doc.getSelection().parentContentControl.load()", "ItemNotFound"),
        ("body.tables.getFirstOrNullObject().addRows('End', 1)", "ItemNotFound"),
        ("body.insertText('x', 'After')", "InvalidArgument"),
        ("body.insertText('x')", "InvalidArgument"),
        ("body.insertText({}, 'End')", "InvalidArgument"),
        ("body.insertText('\\0', 'End')", "InvalidArgument"),
        ("body.font.size = 'large'", "InvalidArgument"),
        ("body.font.size = 0", "InvalidArgument"),
        ("body.font.underline = 'Squiggly'", "InvalidArgument"),
        ("body.insertText('x', 'end')", None),
        ("body.style = 'No Such Style'", "InvalidArgument"),
        ("body.set({text: 'x'})", "InvalidArgument"),
        ("body.search('x'.repeat(256))", "SearchStringInvalidOrTooLong"),
        ("const x = body.paragraphs.getFirst(); x.delete(); await read(x)", "ItemNotFound"),
    ],
)
def test_error_codes(pane, code, expected):
    assert pane(TWO).refusal(code) == expected


@pytest.mark.parametrize(
    "options",
    [
        "'text, font/bold'",
        "['items/text', 'items/font/bold']",
        "{text: true, font: {bold: true}}",
        "{select: 'text,font/bold', expand: 'font'}",
        "{select: ['text', 'font/bold', 'length']}",
    ],
)
def test_the_forms_of_load(pane, options):
    code = f"context.load(body.paragraphs, {options}); await sync(); return body.paragraphs"
    assert pane(TWO).run(code)["items"] == [
        {"text": "One bold", "font": {"bold": None}},
        {"text": "Two", "font": {"bold": False}},
        {"text": "Three", "font": {"bold": False}},
    ]


@pytest.mark.parametrize("options", ["", "'items'", "'*'", "{$all: true}"])
def test_loading_everything_leaves_other_objects_out(pane, options):
    first = pane(TWO).run(f"return context.sync(body.paragraphs.load({options}))")["items"][0]
    assert (first["text"], first["alignment"], first["style"]) == ("One bold", "Left", "Normal")
    assert "font" not in first


@pytest.mark.parametrize(
    "options", ["{select: 'text', top: 1, skip: 1}", "{text: true, $top: 1, $skip: 1}"]
)
def test_paging(pane, options):
    loaded = pane(TWO).run(f"return context.sync(body.paragraphs.load({options}))")
    assert loaded == {"items": [{"text": "Two"}]}


def test_a_loaded_value_is_stale_until_it_is_loaded_again(pane):
    code = """const last = body.paragraphs.getLast(); await read(last);
    last.insertText("!", "End"); await sync();
    return [last.text, await read(last)]"""
    assert pane(TWO).run(code) == ["Three", "Three!"]


def test_what_is_read_through_a_null_object_is_null(pane):
    code = """const none = body.getComments().getFirstOrNullObject(), range = none.getRange();
    range.load("text"); none.delete(); await sync();
    return [none.isNullObject, range.isNullObject, range.text ?? "nothing"]"""
    assert pane(TWO).run(code) == [True, True, "nothing"]


def test_a_property_that_was_loaded_as_null_can_be_used_once_it_has_an_object(pane):
    code = """const last = body.paragraphs.getLast(), path = "parentContentControlOrNullObject/tag";
    await context.sync(last.load(path));
    last.insertContentControl();
    await context.sync(last.load(path));
    last.parentContentControlOrNullObject.tag = "new";
    return texts(doc.contentControls, "tag")"""
    assert pane(TWO).run(code) == ["new"]


def test_a_sync_stops_at_its_first_error_and_takes_nothing_back(pane):
    word = pane(LOCKED, "control:law")
    code = """body.insertParagraph("kept", "End"); context.trace("reached");
    doc.getSelection().insertText("x", "Replace"); context.trace("not reached");
    body.insertParagraph("never", "End");
    const error = await sync().catch((error) => error);
    body.insertParagraph("later", "End");
    return [error instanceof OfficeExtension.Error, error.code, error.debugInfo.errorLocation,
            error.traceMessages]"""
    assert word.run(code) == [True, "NotAllowed", "Range.insertText", ["reached"]]
    assert word.texts == ["Law: Texas.", "End", "kept", "later"]


def test_only_a_tracked_object_outlives_its_run(pane):
    code = """const [loose, kept] = await Word.run(async (context) => {
      const found = context.document.body.search("T", {matchCase: true}).load("items");
      await context.sync();
      context.trackedObjects.add(found.items[1]);
      return found.items;
    });
    await Word.run(async (context) => { context.document.body.insertParagraph("Zero", "Start"); });
    await Word.run(kept, async () => { kept.insertText("t", "Replace"); kept.untrack(); });
    return Word.run(loose, async () => { loose.delete(); }).catch((error) => error.code);"""
    word = pane(TWO)
    assert word.script(code) == "InvalidObjectPath"
    assert word.texts == ["Zero", "One bold", "Two", "three"]


def test_an_object_belongs_to_one_context(pane):
    code = "find('One').expandTo(new Word.RequestContext().document.getSelection())"
    assert pane(TWO).refusal(code) == "InvalidRequestContext"


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("try { doc.getSelection().insertTextBox('x') } catch {}", "Word.Range.insertTextBox"),
        ("try { doc.activeWindow } catch {}", "Word.Document.activeWindow"),
        (
            "body.paragraphs.load('items/shading'); await sync().catch(() => {})",
            "Paragraph.shading",
        ),
        (
            "try { Office.context.ui.displayDialogAsync('x') } catch {}",
            "Office.UI.displayDialogAsync",
        ),
        (
            "await new Promise((go) => Office.context.document.getFileAsync('pdf', go))",
            "FileType.Pdf",
        ),
    ],
)
def test_a_missing_member_ends_the_session_as_an_error_even_if_it_is_caught(pane, code, name):
    word = pane(TWO)
    word.refusal(code)
    session = word.live.finish("x", AgentIdentity(name="x"))
    assert session.ended_by == "harness_error"
    assert name in session.ending_detail


def test_a_member_that_word_lacks_too_is_the_add_ins_mistake(pane):
    word = pane(TWO)
    with pytest.raises(Refused, match="not a function"):
        word.run("body.appendText('x')")
    assert word.live.message is not None


def test_enums_and_requirement_sets(pane):
    code = """const has = Office.context.requirements.isSetSupported;
    return [(await Office.onReady()).host === Office.HostType.Word, Word.InsertLocation.replace,
      Word.BuiltInStyleName.gridTable4_Accent1, Word.FieldType.toc, Word.ErrorCodes.itemNotFound,
      has("WordApi", "1.6"), has("WordApi", 1.3), has("WordApi", "1.10"),
      has("WordApiDesktop", "1.1")]"""
    assert pane(TWO).script(code) == [
        *(True, "Replace", "GridTable4_Accent1", "TOC", "ItemNotFound"),
        *(True, True, False, False),
    ]


def test_the_file_comes_in_slices_with_the_edits_in_it(pane):
    word = pane(TWO)
    code = """body.insertText("!", "End"); await sync();
    const call = (f) => new Promise((go) => f((result) => go(result.value)));
    const file = await call((go) => Office.context.document.getFileAsync("compressed",
      {sliceSize: 200}, go));
    const bytes = [];
    for (let n = 0; n < file.sliceCount;
    n++) bytes.push(...(await call((go) => file.getSliceAsync(n, go))).data);
    return bytes"""
    assert bytes(word.run(code)) == word.file.data != TWO.data


def test_the_common_api_reads_and_writes_the_selection(pane):
    word = pane(LOCKED, "paragraph:1")
    code = """const { document } = Office.context,
      call = (f, ...args) => new Promise((go) => f(...args, go));
    const text = await call(document.getSelectedDataAsync, "text");
    await call(document.setSelectedDataAsync, "<b>Fin</b>", {coercionType: "html"});
    doc.contentControls.getFirst().select(); await sync();
    return [text.value, (await call(document.setSelectedDataAsync, "x")).status]"""
    assert word.run(code) == ["End", "failed"]
    assert word.texts == ["Law: Texas.", "Fin"]


def test_events_follow_the_sync_that_causes_them(pane):
    code = """const seen = [], pause = () => new Promise((go) => setTimeout(go, 5));
    const added = doc.onParagraphAdded.add(async (event) => seen.push(event));
    doc.contentControls.getFirst().onEntered.add(async (event) => seen.push(event.eventType));
    await sync();
    const made = body.insertParagraph("New", "End").load("uniqueLocalId");
    doc.contentControls.getFirst().select();
    await sync(); await pause();
    added.remove(); body.insertParagraph("Unheard", "End"); await sync(); await pause();
    return [seen.length, seen[0].uniqueLocalIds.join() === made.uniqueLocalId, seen[1]]"""
    assert pane(LOCKED, "paragraph:1").run(code) == [2, True, "ContentControlEntered"]


@pytest.mark.parametrize(
    ("removal", "calls"),
    [("", 2), ("first.remove()", 1), ("first.remove(); event.remove(hear)", 0)],
)
def test_a_handler_that_was_added_twice_is_removed_once_for_each(pane, removal, calls):
    code = f"""let calls = 0;
    const event = doc.onParagraphAdded, hear = async () => calls++, first = event.add(hear);
    event.add(hear); {removal};
    body.insertParagraph("New", "End"); await sync(); await new Promise((go) => setTimeout(go, 5));
    return calls"""
    assert pane(TWO).run(code) == calls


@pytest.mark.parametrize(
    ("removed", "calls"), [("documentSelectionChanged", 0), ("settingsChanged", 1)]
)
def test_a_selection_handler_goes_only_with_its_own_event(pane, removed, calls):
    code = f"""let calls = 0;
    const common = Office.context.document, type = Office.EventType.DocumentSelectionChanged;
    await new Promise((go) => common.addHandlerAsync(type, () => calls++, go));
    await new Promise((go) => common.removeHandlerAsync("{removed}", go));
    body.paragraphs.getLast().select(); await sync(); await new Promise((go) => setTimeout(go, 5));
    return calls"""
    assert pane(TWO).run(code) == calls


def test_pending_statements_name_each_kind_of_operation(pane):
    code = """body.load("text"); body.style = "Normal"; body.clear();
    doc.onParagraphAdded.add(async () => {}).remove();
    return context.debugInfo.pendingStatements"""
    assert pane(TWO).run(code) == [
        *("var v1 = document.body;", "v1.load(...);", "v1.style = ...;", "v1.clear(...);"),
        *("var v2 = document.onParagraphAdded.add(...);", "v2.remove(...);"),
    ]


@pytest.mark.parametrize(
    "operation",
    [
        {"on": 99, "get": "body", "id": 1},
        {"on": "document", "call": "__class__"},
        {"on": "document", "call": "body"},
        {"on": "document", "get": "save"},
        {"on": "document", "set": "body", "value": 1},
        {"on": "document", "set": "changeTrackingMode"},
        {"on": "document", "call": "search", "args": [{"$object": "document"}], "id": 1},
        {"on": "document", "load": [], "top": -1},
    ],
)
def test_a_malformed_operation_is_refused(pane, operation):
    word = pane(TWO)
    assert word.code("office_js", operations=[operation]) in (
        "InvalidArgument",
        "InvalidObjectPath",
    )
