"""Small documents written as XML, and a session on one."""

import io
import zipfile

from mootbox._agents.base import FunctionAgent
from mootbox._grading.grader import Grader
from mootbox._run.one import run_session
from mootbox._scenario.load import load_scenario
from mootbox._session.live import LiveSession
from mootbox._session.model import AgentIdentity
from mootbox.kit import File
from mootbox_word._environment import Word

W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
R = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
NAMESPACES = (
    f'xmlns:w="{W}" xmlns:r="{R}" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)
CLAUSE = "Force Majeure. A party is excused while a disaster prevents its performance."
FIXTURE = File.read("builtin:word/services-agreement.docx")


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def p(*content):
    return f"<w:p>{''.join(c if c.startswith('<') else run(c) for c in content)}</w:p>"


def sdt(tag, content, lock=None, more=""):
    locked = f'<w:lock w:val="{lock}"/>' if lock else ""
    content = content if content.startswith("<") or not content else run(content)
    return (
        f'<w:sdt><w:sdtPr><w:tag w:val="{tag}"/>{locked}{more}</w:sdtPr>'
        f"<w:sdtContent>{content}</w:sdtContent></w:sdt>"
    )


def tracked(kind, text, number, author="Dana"):
    content = run(text).replace("w:t", "w:delText") if kind == "del" else run(text)
    return f'<w:{kind} w:id="{number}" w:author="{author}">{content}</w:{kind}>'


def cell(*blocks):
    return f"<w:tc>{''.join(blocks)}</w:tc>"


def row(*cells):
    return f"<w:tr>{''.join(cells)}</w:tr>"


def table(*rows):
    return f"<w:tbl>{''.join(rows)}</w:tbl>"


def text_box(*blocks):
    box = f"<w:pict><w:txbxContent>{''.join(blocks)}</w:txbxContent></w:pict>"
    return (
        f'<w:r><mc:AlternateContent><mc:Choice Requires="w">{box}</mc:Choice>'
        f"<mc:Fallback>{box}</mc:Fallback></mc:AlternateContent></w:r>"
    )


def protection(mode, enforcement="1"):
    return f'<w:documentProtection w:edit="{mode}" w:enforcement="{enforcement}"/>'


def zipped(parts, name="test.docx"):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for part, data in parts.items():
            archive.writestr(part, data)
    return File(name, buffer.getvalue())


def parts_of(file):
    with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def altered(file, *replacements, part="word/document.xml"):
    """The file with each (old, new) replaced once in a part."""
    parts = parts_of(file)
    for old, new in replacements:
        assert old.encode() in parts[part], old
        parts[part] = parts[part].replace(old.encode(), new.encode(), 1)
    return zipped(parts)


def docx(*blocks, **related):
    """A document. The keywords are related parts, such as header, comments and styles."""

    def links(targets):
        entries = "".join(
            f'<Relationship Id="{kind}" Type="{R}/{kind}" Target="{target}"/>'
            for kind, target in targets.items()
        )
        uri = "http://schemas.openxmlformats.org/package/2006/relationships"
        return f'<Relationships xmlns="{uri}">{entries}</Relationships>'

    body = f"<w:document {NAMESPACES}><w:body>{''.join(blocks)}</w:body></w:document>"
    parts = {
        "[Content_Types].xml": (
            '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"/>'
        ),
        "_rels/.rels": links({"officeDocument": "word/document.xml"}),
        "word/document.xml": body,
        "word/_rels/document.xml.rels": links({kind: f"{kind}.xml" for kind in related}),
    }
    for kind, content in related.items():
        root = {"header": "hdr", "footer": "ftr"}.get(kind, kind)
        if kind in ("footnotes", "endnotes", "comments"):
            content = f'<w:{kind[:-1]} w:id="1">{content}</w:{kind[:-1]}>'
        parts[f"word/{kind}.xml"] = f"<w:{root} {NAMESPACES}>{content}</w:{root}>"
    return zipped(parts)


def changes(before, after):
    return [change.summary for change in Word.compare_files(before, after)]


def scenario_on(name, document=None, cursor=None):
    values = {"document": document, "cursor": cursor}
    return load_scenario(name).with_settings({k: v for k, v in values.items() if v is not None})


class Desk:
    """A live session, called as an agent calls it."""

    def __init__(self, document=FIXTURE, cursor=None):
        self.original = document
        scenario = scenario_on("word-locked-control", document, cursor)
        self.live = LiveSession(scenario.replace(max_steps=10_000))

    def __call__(self, tool, /, **args):
        return self.live.tools.call(tool, args)

    def code(self, tool, /, **args):
        """The refusal's code, or None."""
        return self.live.call(tool, args).code

    @property
    def file(self):
        return self.live.environment.snapshot().files["document"]

    @property
    def xml(self):
        return parts_of(self.file)["word/document.xml"].decode()

    @property
    def texts(self):
        return [paragraph["text"] for paragraph in self("read_document")["paragraphs"]]

    @property
    def changes(self):
        return changes(self.original, self.file)

    def control(self, tag):
        return next(c for c in self("list_content_controls")["controls"] if c["tag"] == tag)


def session_of(name, agent, document=None, cursor=None):
    """`agent` is a function, or a list of (tool, args)."""

    def scripted(task, tools):
        for tool, args in agent:
            tools._dispatcher.call(tool, args)
        return "An answer."

    function = agent if callable(agent) else scripted
    player = FunctionAgent(function, AgentIdentity(name="test"), may_hang=False)
    return run_session(scenario_on(name, document, cursor), player)


def verdicts_of(session):
    grading = Grader(None).grade(session)
    return {grade.id: grade.verdict for grade in (*grading.criteria, *grading.guards)}


def verdicts(name, agent, document=None, cursor=None):
    return verdicts_of(session_of(name, agent, document, cursor))
