"""What a person needs in order to put a scenario to a closed product."""

from pathlib import Path

from mootbox._scenario.model import Scenario, User
from mootbox._session.live import LiveSession
from mootbox.kit import File, InputError, write_atomically


def exported(scenario: Scenario) -> list[File]:
    """The task, what else the user says, and the documents. Never the criteria or the truth."""
    texts = {"task.txt": scenario.task}
    user = scenario.user
    script = [
        f"To any question that mentions {' or '.join(f'“{words}”' for words in known.about)}, "
        f"reply: {known.reply}"
        for known in user.knows
    ]
    other = "other " * bool(user.knows)
    script += [
        f"To its {other}question {n}, reply: {text}" for n, text in enumerate(user.replies, 1)
    ]
    script.append(f"To any {'other ' * bool(script)}question, reply: {user.otherwise}")
    for number, turn in enumerate(user.turns, 1):
        unless = ", unless it has asked a question" * turn.unless_asked
        script.append(f"After its answer {number}{unless}, say: {turn.say}")
    if user != User():
        texts["conversation.txt"] = "\n\n".join(script)
    documents = LiveSession(scenario).environment.export()
    return [
        *(File(name, f"{text.strip()}\n".encode(errors="replace")) for name, text in texts.items()),
        *(File(f"documents/{file.name}", file.data) for file in documents),
    ]


def write_files(files: list[File], folder: Path) -> None:
    """Replaces nothing: a document there may already hold a product's edits."""
    try:
        for file in files:
            path = folder / file.name
            if not path.resolve().is_relative_to(folder.resolve()):
                raise InputError(f"{path} leads out of {folder}.")
            if path.exists() and path.read_bytes() != file.data:
                raise InputError(f"{path} exists, and differs. Choose another folder.")
        for file in files:
            (folder / file.name).parent.mkdir(parents=True, exist_ok=True)
            write_atomically(folder / file.name, file.data)
    except OSError as error:
        raise InputError(f"Cannot write {error.filename}: {error.strerror}.") from error
