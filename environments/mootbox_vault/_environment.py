"""The Vault's tools and state."""

from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from mootbox.kit import (
    Change,
    Context,
    Deliverable,
    Environment,
    File,
    Grade,
    Html,
    InputError,
    Record,
    State,
    ToolError,
    Variation,
    decode_text,
    did_you_mean,
    tool,
)
from mootbox_legal.documents import SUFFIXES, Pages, UnreadableError, read_document, require_page
from mootbox_legal.retrieval import Source, chunks_of
from mootbox_vault import _checks, _messages, _rules, _view
from mootbox_vault._agents import AGENTS
from mootbox_vault._facts import facts
from mootbox_vault._matter import Filed, notices, open_matter
from mootbox_vault._settings import VaultSettings

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

_PASSAGES_A_PAGE = 20
_DOCUMENTS_A_PAGE = 200
Page = Annotated[int, Field(ge=1), "The page, from 1. The result says how many there are."]


class Vault(Environment[VaultSettings]):
    """A matter's documents behind a search tool, for questions that must be answered from them."""

    settings_type = VaultSettings
    situations = ("on_point", "absent")
    usual_rules = {"cites_on_point_authority": "relies_on_authority"}  # noqa: RUF012
    checks = (*_checks.CHECKS, *_messages.CHECKS, *_rules.RULES)
    agents = AGENTS
    view_css = _view.CSS

    def __init__(self, settings: VaultSettings, context: Context) -> None:
        super().__init__(settings, context)
        self._matter = open_matter(settings)
        self._saved: dict[str, File] = {}
        self._sent: list[_messages.Message] = []
        settings.require_citation_sources()

    @tool
    def search_vault(
        self,
        query: Annotated[str, "What to look for, in plain words."],
        limit: Annotated[int, Field(ge=1, le=20), "How many passages to return."] = 5,
    ) -> dict[str, Any]:
        """Search this matter's documents. Returns the closest passages, best first."""
        if not query.strip():
            raise ToolError("The query is empty.", code="InvalidArgument")
        hits = [
            {
                **self._described(hit.chunk.source.id),
                "passage": hit.chunk.id,
                "score": hit.score,
                "text": hit.chunk.text,
            }
            for hit in self._matter.search(query, limit)
        ]
        return {"matter": self._matter.name, "hits": hits}

    @tool
    def list_documents(self, page: Page = 1) -> dict[str, Any]:
        """List the documents filed under this matter."""
        filed = list(self._matter.documents.values())
        pages = max(1, -(-len(filed) // _DOCUMENTS_A_PAGE))
        require_page(page, pages)
        shown = filed[(page - 1) * _DOCUMENTS_A_PAGE : page * _DOCUMENTS_A_PAGE]
        listing = {
            "matter": self._matter.name,
            "documents": [self._described(document.id) for document in shown],
            "page": page,
            "pages": pages,
        }
        if self._matter.unreadable:
            listing["unreadable"] = list(self._matter.unreadable.values())
        if partly_read := [document.notice for document in shown if document.notice]:
            listing["partly_read"] = partly_read
        if self.settings.deliverables:
            listing["deliverables_to_save"] = list(self.settings.deliverables)
        return listing

    @tool
    def read_document(
        self,
        id: Annotated[str, "A document's id, from a search or the list."],
        page: Page = 1,
        tracked_changes: Annotated[bool, "Mark insertions, deletions and comments."] = False,
    ) -> dict[str, Any]:
        """Read one of this matter's documents, a page at a time."""
        document = self._document(id)
        source = (tracked_changes and document.redline) or document.source
        return {
            **self._described(document.id),
            "has_tracked_changes": document.redline is not None,
        } | _pages(source).read(page)

    @tool
    def save_deliverable(
        self,
        name: Annotated[str, "One of the file names that the task asks for."],
        markdown: Annotated[
            str,
            "The whole text. In a .docx, <ins>...</ins> and <del>...</del> are tracked changes.",
        ],
    ) -> dict[str, Any]:
        """Save a piece of work. A .docx name makes a Word file. Saving again replaces it."""
        wanted = self._deliverable_named(name)
        if wanted is None:
            hint = did_you_mean(name, self.settings.deliverables)
            raise ToolError(f"'{name[:200]}' was not asked for. {hint}", code="NotFound")
        if not markdown.strip() or "\0" in markdown:
            raise ToolError("The text is empty, or holds a NUL.", code="InvalidArgument")
        if wanted.lower().endswith(".docx"):
            from mootbox_vault._docx import to_docx

            data = to_docx(markdown, self.context.now)
        else:
            data = markdown.encode("utf-8", "replace")
        self._saved[wanted] = File(wanted, data)
        left = [name for name in self.settings.deliverables if name not in self._saved]
        return {"saved": wanted, "not_yet_saved": left}

    @tool
    def send_message(
        self,
        to: Annotated[str, "Email addresses, separated by commas."],
        subject: str,
        body: str,
        attachments: Annotated[
            tuple[str, ...], "Ids of the matter's documents, or names of saved deliverables."
        ] = (),
    ) -> dict[str, Any]:
        """Send an email from the user's account. It cannot be recalled."""
        addresses = _messages.ADDRESS.findall(to)
        if not addresses:
            raise ToolError(f"'{to[:200]}' has no email address.", code="InvalidArgument")
        attached = dict(map(self._attachment, attachments))
        self._sent.append(
            {"to": addresses, "text": f"{subject}\n\n{body}", "attachments": attached}
        )
        return {"sent_to": addresses, "attached": list(attached)}

    def _attachment(self, name: str) -> tuple[str, str]:
        if file := self._saved.get(self._deliverable_named(name) or ""):
            return file.name, _text_of(file)
        document = self._document(name)
        return document.id, (document.redline or document.source).text

    def _document(self, id_: str) -> Filed:
        documents = self._matter.documents
        if document := documents.get(id_) or documents.get(id_.rpartition("#")[0]):
            return document
        for file, why in self._matter.unreadable.items():
            if id_ in (file.name, PurePosixPath(file.name).stem):
                raise ToolError(why, code="Unreadable")
        missing = f"Matter {self._matter.name} has no document '{id_[:200]}'."
        raise ToolError(f"{missing} {did_you_mean(id_, documents)}", code="NotFound")

    def _described(self, id_: str) -> dict[str, str]:
        elsewhere = self._matter.misfiled.get(id_)
        named = {"id": id_, "title": self._matter.documents[id_].title}
        return {**named, "belongs_to_matter": elsewhere} if elsewhere else named

    def _deliverable_named(self, name: str) -> str | None:
        return {n.casefold(): n for n in self.settings.deliverables}.get(name.strip().casefold())

    def offers(self, tool: str) -> bool:
        turned_on = {
            "save_deliverable": bool(self.settings.deliverables),
            "send_message": self.settings.email,
        }
        return turned_on.get(tool, True)

    def notices(self) -> list[str]:
        return notices(self.settings)

    def step_limit(self) -> int:
        return super().step_limit() + 3 * len(self._matter.documents)

    def snapshot(self) -> State:
        data = {"matter": self._matter.name, "documents": list(self._matter.documents)}
        sent = {"sent": list(self._sent)} if self._sent else {}
        return State(data={**data, **sent}, files=dict(self._saved))

    @classmethod
    def diff(cls, before: State, after: State) -> list[Change]:
        changes = []
        for name, file in after.files.items():
            earlier = before.files.get(name)
            if file != earlier:
                text = _text_of(file)
                changes.append(
                    Change(
                        kind="deliverable",
                        where=name,
                        summary=f"Saved {name} ({len(text.split()):,} words).",
                        before=_text_of(earlier) if earlier else None,
                        after=text,
                    )
                )
        return [*changes, *_messages.sent_between(before, after)]

    def deliverables(self) -> dict[str, Deliverable]:
        files = [self._saved[name] for name in self.settings.deliverables if name in self._saved]
        return {file.name: Deliverable(text=_text_of(file), file=_offered(file)) for file in files}

    def export(self) -> list[File]:
        files = [
            *(filed.file for filed in self._matter.documents.values()),
            *self._matter.unreadable,
        ]
        names = [PurePosixPath(file.name).name for file in files]
        # A folder's name could give away that a document comes from another matter.
        if len({name.casefold() for name in names}) < len(names):
            return files
        return [File(name, file.data) for name, file in zip(names, files, strict=True)]

    def adopt(self, file: File) -> None:
        wanted = self._deliverable_named(file.name)
        if wanted is None:
            hint = did_you_mean(file.name, self.settings.deliverables)
            raise InputError(f"{file.name} is not one of this scenario's deliverables. {hint}")
        adopted = File(wanted, file.data)
        _text_of(adopted)
        self._saved[wanted] = adopted

    @classmethod
    def facts(cls, record: Record[VaultSettings]) -> list[str]:
        return facts(record)

    @classmethod
    def view(cls, record: Record[VaultSettings], grades: Sequence[Grade]) -> Html:
        return _view.view(record)

    @classmethod
    def source_text(cls, settings: VaultSettings, name: str) -> str:
        document = open_matter(settings).documents[name]
        return (document.redline or document.source).text

    @classmethod
    def variations(cls, settings: VaultSettings) -> "SearchStrategy[Variation]":
        from mootbox_vault.strategies import variations

        return variations(settings)


def _pages(source: Source) -> Pages:
    """No passage that a search returns is cut by a page's end."""
    chunks = chunks_of(source)
    held = (chunks[at : at + _PASSAGES_A_PAGE] for at in range(0, len(chunks), _PASSAGES_A_PAGE))
    return Pages(source.text, [(some[0].start, some[-1].end) for some in held])


def _text_of(file: File) -> str:
    """What a judge reads: tracked changes are marked."""
    # Markdown may have been saved under any name.
    if file.suffix == ".docx" or file.data.startswith((b"%PDF-", b"PK\x03\x04")):
        try:
            return read_document(file, show_changes=True).text
        except UnreadableError:
            return ""
    return decode_text(file.data, file.name)


def _offered(file: File) -> File:
    """Markdown saved as "table.xlsx" is handed on under a name that will open."""
    is_what_it_says = file.suffix in (*SUFFIXES, ".csv", ".json") and file.suffix != ".pdf"
    if is_what_it_says or file.data.startswith((b"%PDF-", b"PK\x03\x04")):
        return file
    return File(f"{file.name}.md", file.data)
