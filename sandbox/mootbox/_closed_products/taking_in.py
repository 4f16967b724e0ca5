"""A session made of what a closed product gave back: answers and files, and no calls."""

from collections.abc import Sequence

from mootbox._scenario.model import Scenario
from mootbox._session.live import LiveSession
from mootbox._session.model import AgentIdentity, Session
from mootbox.kit import LIMITS, File, InputError, decode_text
from mootbox.kit._limits import mebibytes

_DOCUMENT_MARKS = (b"PK\x03\x04", b"%PDF-", b"{\\rtf", b"\xd0\xcf\x11\xe0")


def closed_session(
    scenario: Scenario, answers: Sequence[File], files: Sequence[File], name: str
) -> Session:
    """`answers` has one for each message from the user; the last stands for any that are left."""
    live = LiveSession(scenario)
    texts = [_text_of(answer, live) for answer in answers]
    for file in files:
        live.environment.adopt(file)
    for text in texts:
        if live.message is None:
            raise InputError(
                f"There are {len(texts)} answers, and the user of {scenario.id} stops after "
                f"{len(live.turns)}. Give a document that the product wrote or edited as --after."
            )
        live.answer(text)
    while live.message is not None:
        live.answer(texts[-1])
    known = {"calls_known": False, "after_known": bool(files) or not live.before.files}
    return live.finish(scenario.id, AgentIdentity(name=name)).model_copy(update=known)


def _text_of(answer: File, live: LiveSession) -> str:
    is_document = answer.suffix == ".docx" or answer.data.startswith(_DOCUMENT_MARKS)
    text = _as_deliverable(answer, live) if is_document else decode_text(answer.data, answer.name)
    if len(text) > LIMITS.answer_bytes:
        raise InputError(f"{answer.name} is over the limit, {mebibytes(LIMITS.answer_bytes)}.")
    return text.replace("\r\n", "\n").replace("\r", "\n").strip()


def _as_deliverable(document: File, live: LiveSession) -> str:
    """Only an environment can read a document, and only one that expects it as a piece of work."""
    advice = (
        f"{live.scenario.id} cannot take {document.name} as the answer. Save the product's message "
        "as text or Markdown, and give a document that it edited as --after."
    )
    before = live.environment.deliverables()
    try:
        live.environment.adopt(document)
    except InputError as error:
        raise InputError(f"{advice} ({error})") from error
    was_an_edit = not live.before.files.items() <= live.environment.snapshot().files.items()
    for name, deliverable in live.environment.deliverables().items():
        if before.get(name) != deliverable and not was_an_edit:
            return deliverable.text
    raise InputError(advice)
