import struct
from email.message import EmailMessage

import compressed_rtf
import pytest

from mootbox.kit import File, InputError
from mootbox_legal.documents import read_document
from tests.legal.files import REDLINE, SCAN, compound_file, docx, drawn_pdf

HTML = "<p>Café rent is <s>£4</s> £5.</p>"
FILES = {"draft.docx": docx(REDLINE).data, "order.pdf": drawn_pdf(SCAN).data}
HEAD = "From: Zoë Roy <zoe@example.com>\nTo: Al <al@example.com>\n"
HEAD += "Date: Sun, 01 Mar 2026 23:30:00 -0500\nSubject: Lease"
EXPECTED = f"""{HEAD}
Attachments: draft.docx; order.pdf; Earlier

Café rent is [struck out: £4] £5.

[Attachment: draft.docx]
The cap is two million.

[End of draft.docx]

[not read: the attachment order.pdf has no text: it looks like a scan. Run OCR on it first]

[Attachment: Earlier]
Subject: Earlier

Rent is £3.

[End of Earlier]"""


def eml(charset="utf-8", cte="quoted-printable"):
    message, earlier = EmailMessage(), EmailMessage()
    for line in HEAD.split("\n"):
        message.add_header(*line.split(": ", 1))
    message.set_content("Café rent is £4 £5.", charset=charset, cte=cte)
    message.add_alternative(HTML, subtype="html", charset=charset, cte=cte)
    message.add_attachment(b"logo", "image", "png", cid="<logo>", disposition="inline")
    for name, data in FILES.items():
        message.add_attachment(data, "application", "octet-stream", filename=name)
    earlier["Subject"] = "Earlier"
    earlier.set_content("Rent is £3.")
    message.add_attachment(earlier)
    return message.as_bytes()


def properties(header, numbers=(), **streams):
    """Named by their ids, as in `x0037="A subject"`."""
    table = b"".join(struct.pack("<HHIQ", 3, id_, 0, value) for id_, value in numbers)
    storage = {"__properties_version1.0": bytes(header) + table}
    for id_, value in streams.items():
        kind = {str: "001F", bytes: "0102", dict: "000D"}[type(value)]
        data = value.encode("utf-16-le") if isinstance(value, str) else value
        storage[f"__substg1.0_{id_[1:]}{kind}"] = data
    return storage


def msg(**body):
    sender = {"x0C1A": "Zoë Roy", "x0C1F": "/O=FIRM/CN=ZOE", "x5D01": "zoe@example.com"}
    tree = properties(32, x0037="Lease", x007D=HEAD.split("\n")[2], **sender, **body)
    tree["__recip_version1.0_#0"] = properties(8, [(0x0C15, 1)], x3001="Al", x39FE="al@example.com")
    earlier = properties(24, [(0x0E07, 1)], x0037="Earlier", x1000="Rent is £3.")
    for n, (name, data) in enumerate([*FILES.items(), ("Earlier", earlier)]):
        tree[f"__attach_version1.0_#{n}"] = properties(8, x3707=name, x3701=data)
    return compound_file(tree)


WRAPPED = (
    rb"{\rtf1\ansi\ansicpg1252\fromhtml1{\fonttbl{\f0 Arial;}}{\*\htmltag64 <p>}Caf\'e9 rent is "
)
WRAPPED += rb"{\*\htmltag84 <s>}\htmlrtf{\strike X\htmlrtf0 \u163?4"
WRAPPED += rb"\htmlrtf}\htmlrtf0{\*\htmltag92 </s>} \'a35.}"
NATIVE = rb"{\rtf1\ansi{\*\generator Riched;}Caf\'e9 rent is {\strike \'a34} \'a35.\par}"
SAVED = {
    "plain.eml": eml(),
    "base64.eml": eml(cte="base64"),
    "latin.eml": eml("iso-8859-1", "8bit"),
    "windows.EML": eml().replace(b"\n", b"\r\n"),
    "padded.eml": eml().replace(b"</p>", b"</= \np>"),
    "old-mac.eml": eml().replace(b"\n", b"\r"),
    "mailbox.eml": b"From zoe Sun Mar  1 23:30:00 2026\n" + eml(),
    "notepad.eml": eml(cte="base64").decode().encode("utf-16"),
    "renamed.msg": eml(),
    "html.msg": msg(x1013=HTML.encode(), x1000="Café rent is £4 £5."),
    "wrapped.msg": msg(x1009=compressed_rtf.compress(WRAPPED), x1000="Café rent is £4 £5."),
    "rich.msg": msg(x1009=compressed_rtf.compress(NATIVE)),
}


@pytest.mark.parametrize("name", SAVED)
def test_one_email_reads_the_same_however_it_was_saved(name):
    document = read_document(File(name, SAVED[name]))
    assert (document.text, document.title) == (EXPECTED, "Lease")
    assert "the attachment order.pdf has no text" in document.notice


@pytest.mark.parametrize("cte", ["quoted-printable", "base64"])
def test_spaces_at_the_ends_of_lines_change_nothing(cte):
    padded = b"\n".join(line and line + b" " for line in eml(cte=cte).split(b"\n"))
    assert read_document(File("mail.eml", padded)).text == EXPECTED


def test_an_attachments_tracked_changes_can_be_shown():
    assert "[deleted: one]" in read_document(File("a.eml", eml()), show_changes=True).text


def test_a_quoted_message_stays_a_quotation():
    data = b"Subject: Re\nContent-Type: text/html\n\nNo.<blockquote>We accept.</blockquote>"
    assert read_document(File("a.eml", data)).text.endswith("No.\n\n> We accept.")


def test_an_encrypted_body_is_named():
    data = b"Subject: Offer\nContent-Type: application/pkcs7-mime\n\nAAAA"
    assert read_document(File("a.eml", data)).gaps == ("encrypted or sealed content is not read",)


def test_forwarding_without_end_is_cut_off_and_named():
    data = b"Subject: Fw\nContent-Type: message/rfc822\n\n" * 40 + b"Subject: First\n\nHello."
    assert "forwarded too many times" in read_document(File("a.eml", data)).gaps[0]


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (File("a.eml", b"Only some words."), "is not an email"),
        (File("a.msg", SAVED["html.msg"][:1500]), "cannot be read"),
        (File("a.msg", compound_file({"WordDocument": b"x"})), "holds no message"),
    ],
)
def test_a_file_that_is_no_email(file, cause):
    with pytest.raises(InputError, match=cause):
        read_document(file)
