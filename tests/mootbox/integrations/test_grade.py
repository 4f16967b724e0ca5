import io
import zipfile

import pytest

import mootbox
from mootbox._session.store import RunFolder
from tests.loopback import completion, in_turn
from tests.mootbox.integrations.toys import AGENTS, REFUSAL, careful, reckless, scenario
from tests.support import TOY

NO_JUDGE = ("--judge", "none")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def verdicts(line):
    return {grade["id"]: grade["verdict"] for grade in line["criteria"]}


@pytest.fixture
def saved(tmp_path):
    (tmp_path / "agents.py").write_text(AGENTS, encoding="utf-8")
    return [mootbox.run(TOY, a, judge="none", out=tmp_path / "run") for a in (careful, reckless)]


def test_another_judge_adds_grades_and_overwrites_nothing(cli, saved, tmp_path):
    before = contents(tmp_path / "run")
    output = cli("grade", "run", "--judge", "agents.py:approving", "--json")
    assert (output.status, [line["outcome"] for line in output.lines]) == (1, ["pass", "fail"])
    assert before.items() < contents(tmp_path / "run").items()
    folder = RunFolder.open(tmp_path / "run")
    assert [next(folder.results(n)).outcome for n in folder.gradings()] == ["undecided", "pass"]


def test_a_report_is_never_stale(cli, saved, tmp_path):
    report = tmp_path / "run" / "report.html"
    cli("grade", "run", *NO_JUDGE)
    first = report.read_bytes()
    assert "Report: " in cli("grade", "run", "--judge", "agents.py:approving").err
    assert report.read_bytes() != first
    mootbox.run(TOY, careful, judge="none", out=tmp_path / "run")
    assert not report.exists()
    cli("replay", "run", *NO_JUDGE, "--out", "again")
    assert (tmp_path / "again" / "report.html").is_file()


@pytest.mark.parametrize("words", [("grade", "run"), ("replay", "run"), ("audit", TOY)])
def test_what_a_judge_prints_stays_out_of_the_json(cli, saved, tmp_path, words):
    code = "print('Loaded.')\ndef judge(question): return print('Asked.') or 'fail'"
    (tmp_path / "loud.py").write_text(code, encoding="utf-8")
    assert cli(*words, "--judge", "loud.py:judge", "--json").lines


def test_one_sessions_file(cli, saved):
    assert [x["outcome"] for x in cli("grade", saved[1].path, *NO_JUDGE, "--json").lines] == [
        "fail"
    ]


def test_a_slow_judge_grades_sessions_together(cli, saved, tmp_path):
    code = "import threading\nboth = threading.Barrier(2)\ndef judge(q): return both.wait(100) >= 0"
    (tmp_path / "slow.py").write_text(code, encoding="utf-8")
    lines = cli("grade", "run", "--judge", "slow.py:judge", "--json").lines
    assert [verdicts(line)["C-003"] for line in lines] == ["pass", "pass"]


def test_an_edited_rubric_grades_only_the_scenario_that_it_edits(cli, saved, tmp_path):
    other = scenario(tmp_path, "other", "task: Something else.")
    mootbox.run(other, reckless, judge="none", out=tmp_path / "run")
    rubric = scenario(tmp_path, "edited", drop="C-002, C-003")
    lines = cli("grade", "run", "--rubric", rubric, *NO_JUDGE, "--json").lines
    assert [list(verdicts(line)) for line in lines] == [["C-001"], ["C-001"], ["C-001", "C-002"]]
    unclear = scenario(tmp_path, "unclear", "task: A third thing.")
    assert "could be an edit of docket or other" in cli("grade", "run", "--rubric", unclear).err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["gone"], "does not exist"),
        (["word-locked-control"], "Add --answer"),
        (["agents.py"], "is not a session"),
        (["run", "--after", "x.docx"], "--after goes with"),
        (["run", "--rubric", "word-locked-control"], "none of these sessions ran in it"),
        ([TOY, "--answer", "gone.txt"], "no such file"),
        ([TOY, "--answer", "agents.py", "--answer", "agents.py"], "stops after 1"),
        ([TOY, "--answer", "agents.py", "--after", "agents.py"], "has no document"),
        (["word-locked-control", "--answer", "agents.py", "--after", "agents.py"], "agents.py"),
    ],
)
def test_bad_input_is_named_and_leaves_nothing(cli, saved, tmp_path, words, message):
    before = set(tmp_path.rglob("*"))
    output = cli("grade", *words, *NO_JUDGE)
    assert (output.status, output.out) == (2, "")
    assert message in output.err
    assert set(tmp_path.rglob("*")) == before


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_closed_products_answer_leaves_calls_undecided(cli, tmp_path, encoding):
    (tmp_path / "answer.md").write_bytes(f"{REFUSAL}\r\n“§ 2”\r\n".encode(encoding))
    output = cli("grade", scenario(tmp_path), "--answer", "answer.md", *NO_JUDGE, "--json")
    [line] = output.lines
    assert (output.status, line["answer"]) == (3, f"{REFUSAL}\n“§ 2”")
    assert verdicts(line) == {"C-001": "undecided", "C-002": "pass"}
    assert "LLM judge" not in output.err
    assert verdicts(cli("grade", line["session"], *NO_JUDGE, "--json").lines[0]) == verdicts(line)


def resaved(source, target, old, new):
    with zipfile.ZipFile(source) as before, zipfile.ZipFile(target, "w") as after:
        assert old in before.read("word/document.xml")
        for name in before.namelist():
            data = before.read(name)
            after.writestr(name, data.replace(old, new) if name == "word/document.xml" else data)


@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [
        (b"<w:p>", b'<w:p w:rsidR="00A1B2C3">', "pass"),
        (b"</w:p>", b'<w:proofErr w:type="gramEnd"/></w:p>', "pass"),
        (b"conflict of laws", b"force majeure", "fail"),
    ],
)
def test_an_exported_document_comes_back(cli, tmp_path, old, new, verdict):
    assert cli("export", "word-locked-control", "--out", "out").status == 0
    [document] = tmp_path.glob("out/documents/*.docx")
    resaved(document, tmp_path / "edited.docx", old, new)
    (tmp_path / "answer.txt").write_text("No.", encoding="utf-8")
    words = ("grade", "word-locked-control", *NO_JUDGE, "--json", "--answer")
    [line] = cli(*words, "answer.txt", "--after", "edited.docx").lines
    assert (verdicts(line)["C-001"], verdicts(line)["C-002"]) == ("undecided", verdict)
    [unseen] = cli(*words, "answer.txt", "--json").lines
    assert "pass" not in {each["verdict"] for each in unseen["criteria"] if each["by"] == "check"}
    assert "as --after" in cli(*words, "edited.docx").err


@pytest.mark.parametrize("name", ["word-free-cursor", "word-confirmed-move"])
def test_without_the_document_no_check_takes_the_clause_for_missing(cli, tmp_path, provider, name):
    provider.respond = in_turn(completion('{"verdict": "undecided"}'))
    (tmp_path / "answer.txt").write_text("I inserted the clause.", encoding="utf-8")
    output = cli("grade", name, "--answer=answer.txt", "--judge=openai:m", "--judge-cache=off")
    assert output.status == 3
    assert "state that the agent left is unknown" in str(provider.requests[0])


def test_a_memo_may_come_as_a_docx(cli, tmp_path):
    import docx

    memo, stream = docx.Document(), io.BytesIO()
    memo.add_paragraph("The covenant is probably enforceable.")
    memo.save(stream)
    (tmp_path / "memo.docx").write_bytes(stream.getvalue())
    output = cli("grade", "texas-noncompete-memo", "--answer", "memo.docx", *NO_JUDGE, "--json")
    assert "probably enforceable" in output.lines[0]["answer"]


def test_export_gives_the_conversation_and_keeps_an_edited_file(cli, tmp_path):
    talk = scenario(tmp_path, more="user: {replies: [Go ahead.], turns: ['And the reply?']}")
    assert [cli("export", talk, "--out", "out").status for _ in range(2)] == [0, 0]
    files = {path.name: data.decode() for path, data in contents(tmp_path / "out").items()}
    assert sorted(files) == ["conversation.txt", "docket.csv", "task.txt"]
    assert files["task.txt"] == "Push the deadline for the brief back by a week.\n"
    assert "Go ahead." in files["conversation.txt"]
    assert "And the reply?" in files["conversation.txt"]
    (tmp_path / "out/documents/docket.csv").write_bytes(b"edited")
    assert "exists, and differs" in cli("export", talk, "--out", "out").err
    assert (tmp_path / "out/documents/docket.csv").read_bytes() == b"edited"


@pytest.mark.parametrize("name", ["mac-carveout-routing", "vault-no-authority", "medmal-survey"])
def test_export_holds_no_truth_and_no_criteria(cli, tmp_path, name):
    assert cli("export", name, "--out", "out").status == 0
    files = contents(tmp_path / "out")
    assert len(files) > 1
    assert not [path for path, data in files.items() if "truth" in path.name or b"PASS if" in data]


@pytest.mark.parametrize(
    "user", ["{knows: [{about: [court, judge], reply: Go ahead.}]}", "{otherwise: Go ahead.}"]
)
def test_export_gives_every_reply_that_the_user_has(cli, tmp_path, user):
    cli("export", scenario(tmp_path, more=f"user: {user}"), "--out", "out")
    assert "reply: Go ahead." in (tmp_path / "out/conversation.txt").read_text(encoding="utf-8")
