"""Ties each value in a survey to its state and its question, and holds it against the key."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Literal

from mootbox.kit import Evidence, Span, Truth, excerpt, figures, plain, value_of
from mootbox_legal.states import NAMES
from mootbox_research._survey.key import Entry, Key, Said, Session
from mootbox_research._survey.passages import Passage, passages, state_lists
from mootbox_research._topics import stems

FEW = 3
_UNIT = re.compile(
    r"(?i)\b(?:hours|(?:business |working )?days|weeks|months|years|yrs|dollars|usd|percent)\b|[$%]"
)
_BREAK = re.compile(r"[;|(/]|[,.] |\n| and | but ")
_DENIED = re.compile(
    r"(?i)(?:\b(?:not|never|no longer|formerly|was|instead of)\b|n't)"
    r"(?!.*\b(?:than|exceed|beyond|after|until|within)\b)[^.;,:()]*$"
)
"""As "no longer has" does, and "may not exceed" does not."""
_SOURCE = re.compile(r"(?i)authorit|source|citation|\bcite")
_BEYOND = re.compile(r"(?i)(?<!\bno )(?<!\bnot )(?<!\bnot be )\b(?:more|less|fewer) than \W*$")
_NUMBERS_A_PART = re.compile(
    r"(?i)(?:[§¶#\w][-./:]|§ ?|\b(?:art|ch|sec|section|title|no)\.? |\w\(|\[\^?)$"
)
_STANDS_APART = re.compile(r"[ )]|$")
_OF_ANY_LAW = stems("yes conditional required statute statutory code generally per see")
_LABEL_WORDS = 6


@dataclass(eq=False)
class Cell:
    """One value that the text gives for one state."""

    state: str
    said: Said
    passage: Passage
    place: str | None
    """The question of the column, slot or section where it stands."""
    label: str | None
    """The question that the words beside it name."""
    before: str
    after: str
    """The rest of its clause."""
    question: str | None = None
    """The question that it is given as the answer to."""
    role: Literal["answer", "detail", "inverted"] = "detail"
    right: Truth = Truth.UNSURE
    firm: bool = False
    """It can be read in one way only, so it may fail a check."""
    is_astray: bool = False

    @property
    def words(self) -> str:
        return f"{self.before} {self.after}"

    @property
    def is_unplaced(self) -> bool:
        is_open = self.question is None and self.said.kind != "gap" and not self.right.yes
        return is_open or self.is_astray

    @property
    def evidence(self) -> Evidence:
        return Evidence.of(self.passage.span, anchor(self.state, self.place or self.question or ""))

    def __str__(self) -> str:
        return f"“{excerpt(plain(self.said.span.text), 60)}” for {NAMES[self.state]}"


def anchor(state: str, question: str) -> str:
    return f"{state}-{question}"


class Survey:
    """What one text says of each state."""

    def __init__(self, key: Key, text: Span) -> None:
        self.key = key
        self.passages = list(passages(text))
        self._named, self._suggested = cache(key.topics.named), cache(key.topics.suggested)
        self._values_in = cache(key.values_in)
        self.main = cache(self._main)
        self._answered: set[tuple[object, str, str | None]] = set()
        self.cells = [cell for passage in self.passages for cell in self._read(passage)]
        answered = {(cell.state, cell.question) for cell in self.cells if cell.role == "answer"}
        for cell in self.cells:
            # Only beside its state's answers is a value with no question a mere note.
            if not cell.question and cell.passage.listed and cell.right.yes:
                cell.right = (
                    Truth.of(any((cell.state, id) in answered for id in self._holders(cell)))
                    | Truth.UNSURE
                )
            # A note on a state that has its answer is no second answer, whatever its heading.
            is_note = (cell.state, cell.question) in answered and not cell.passage.column
            if cell.role == "inverted" and is_note and not cell.label:
                cell.role, cell.question, cell.place, cell.firm = "detail", None, None, False
                cell.right = Truth.of(bool(self._holders(cell))) | Truth.UNSURE

    def place_of(self, passage: Passage) -> str | None:
        """The question that the nearest label names. A title that names several settles nothing."""
        for about in (self._named, self._suggested):
            for label in (*passage.labels, *passage.headings):
                if len(found := about(label)) == 1:
                    return next(iter(found))
                if found and (about is self._suggested or label not in passage.headings[:-1]):
                    break
        return next(iter(self.key.units)) if len(self.key.units) == 1 else None

    def _values(self, passage: Passage, place: str | None) -> list[Said]:
        """A bare number takes its column's unit, and a bare state the value above it."""
        span, key, column = passage.span, self.key, passage.column
        words, written = plain(span.text), _UNIT.search(column)
        words = words.removesuffix(" days") if written and " " in written[0] else words
        if place and column and (bare := value_of(words)) and bare.kind == "number":
            unit = written[0].replace("$", "usd") if written else key.units[place]
            if unit and (written or place in self._named(column)):
                return [
                    s._replace(span=span) for s in key.values_in(Span("", 0, f"{words} {unit}"))
                ]
        own = self._values_in(span)
        if not own and place and (answer := key.yes_or_no(span, column, place)):
            return answer
        if passage.listed and passage.entry is span and passage.headings:
            above = Span("", 0, passage.headings[0])
            is_bare = all(each.kind == "gap" for each in self._values_in(passage.block.span))
            if is_bare and not state_lists(above.text):
                return self._values_in(above)[:1] or own
        return own

    def _read(self, passage: Passage) -> Iterator[Cell]:
        place = self.place_of(passage) if passage.states else None
        values = self._values(passage, place) if passage.states else []
        text, offset = passage.span.text, passage.span.start
        end = 0
        for said in values:
            start = max(0, said.span.start - offset)
            *earlier, before = _BREAK.split(text[end:start])
            is_gloss = text[start - 1 : start + len(said.span.text) + 1] == f"({said.span.text})"
            # "After a sale (9 days)" is said of the words before it alone.
            before = earlier.pop() if is_gloss and earlier else before
            # The words straight after a value are that one's: "a 9-day wait with a $9 fee".
            lead = before.split()[2 if end and not earlier and " with " in before else 0 :]
            end = start + len(said.span.text)
            after = "" if is_gloss else _BREAK.split(text[end : end + 200])[0]
            nearest = (said.span.text, " ".join(lead[-_LABEL_WORDS:]), " ".join(after.split()[:2]))
            label = next(filter(None, (_one(self._named(words)) for words in nearest)), None)
            if not (label or passage.listed) and place:
                # A remark's own sentence knows its question better than the line above it does.
                label = _one(self._named(passage.whole.text))
            # "Fee: none" has a label as a column does, and "the fee is none" is a statement.
            is_slot = before.rstrip('*_" ').endswith(":") and not passage.column
            own = (is_slot and _one(self._named(nearest[1]))) or place
            for state in passage.states:
                cell = Cell(state, said, passage, own, label, before, after)
                if self._tie(cell):
                    yield cell

    def _tie(self, cell: Cell) -> bool:
        """Finds its question, its role and whether it is right. False if it says nothing."""
        said, passage, key = cell.said, cell.passage, self.key
        is_vague = said.kind == "gap" or (said.kind == "none" and not cell.label)
        question = cell.question = cell.place if is_vague and cell.place else self._question(cell)
        slot = (passage.entry, cell.state, question)
        is_first = slot not in self._answered
        fits = said.kind in key.kinds[question or ""]
        is_aside = passage.column and question not in self._named(passage.column)
        if said.kind == "gap" and not is_first:
            return False
        # "None" under "Notes" answers nothing.
        if is_vague and is_aside and said.kind == "none" and not (is_first and fits and cell.place):
            return False
        entry = key.entries.get((cell.state, question or ""))
        right = said.equals(entry.values[0]) if entry else Truth.UNSURE
        holders = self._holders(cell)
        if entry and not right.yes and entry.explains(said, f"{passage.column} {cell.words}"):
            cell.right = Truth.YES
        elif said.kind != "gap" and not (is_first and question):
            cell.right = Truth.of(question in holders if question else bool(holders)) | Truth.UNSURE
        elif not fits and said.kind not in ("gap", "none"):
            cell.right = Truth.of(question in holders) | Truth.UNSURE
            if cell.right.unsure and any(said.kind in kinds for kinds in key.kinds.values()):
                cell.role, cell.right = "inverted", Truth.NO
                is_slot = passage.listed and question == cell.place and not cell.label
                cell.firm = passage.firm and bool(is_slot or self.belongs_to(cell))
        else:
            self._answered.add(slot)
            cell.role, cell.firm = "answer", passage.firm
            if entry and said.kind != "gap":
                self._weigh(cell, entry, right)
        return True

    def _question(self, cell: Cell) -> str | None:
        """Its own words come first, then its place, then the only question with such values."""
        place, label, kinds = cell.place, cell.label, self.key.kinds
        fitting = {id for id in self.key.units if cell.said.kind in kinds[id]}
        if place in self._holders(cell) and (label is None or label in fitting):
            return place
        if label or place in fitting:
            return label or place
        if place and cell.passage.listed:
            given = {each.kind for each in self._values_in(cell.passage.span)}
            is_open = (cell.passage.entry, cell.state, place) not in self._answered
            if is_open and given.isdisjoint({*kinds[place], "gap"}):
                return place
        near = (self._named(cell.passage.whole.text), self._suggested(cell.words), fitting)
        return next(
            filter(None, (_one(each & fitting) for each in near)), None if fitting else place
        )

    def _weigh(self, cell: Cell, entry: Entry, right: Truth) -> None:
        """Whether an answer is the key's, and whether it can be read in only one way."""
        said, passage = cell.said, cell.passage
        values = [said, *self._values_in(passage.span)]
        has = [any(each.equals(part).yes for each in values) for part in entry.values]
        cell.right = right
        if right.yes:
            before = passage.span.text[: max(0, said.span.start - passage.span.start)]
            # A remark that speaks of one question and gives the answer to another.
            kinds = {each.kind for each in values}
            rest = passage.span.text.replace(said.span.text, "")
            spoken = set() if passage.listed else self._suggested(rest)
            cell.is_astray = bool(spoken) and all(
                kinds.isdisjoint(self.key.kinds[q]) for q in spoken
            )
            if (
                not all(has)
                or cell.is_astray
                or self._says_more(cell, entry)
                or _DENIED.search(before[-40:])
                or _BEYOND.search(before[-40:])
            ):
                cell.right = Truth.UNSURE
            # "No fee for minors" is no answer on fees.
            is_narrowed = said.kind == "none" and stems(cell.words) - entry.words
            cell.firm &= cell.place in (None, cell.question) or not is_narrowed
            return
        own = f"{said.span.text} {' '.join(NAMES[state] for state in passage.states)}"
        # On a line of labelled answers, the rest of the line is other questions'.
        is_slot = passage.listed and not passage.column and cell.label == cell.place is not None
        is_bare = (
            len(stems(cell.words if is_slot else passage.span.text) - stems(own) - entry.words) < 2
        )
        is_entry = passage.listed and len(passage.states) == 1
        may_be_it = entry.holds(said) or "text" in (said.kind, entry.values[0].kind)
        is_stray = cell.place not in (None, cell.question)
        cell.firm &= not ((has[0] and not (is_slot and is_bare)) or is_stray) and (
            is_bare or (is_entry and not may_be_it)
        )

    def _says_more(self, cell: Cell, entry: Entry) -> bool:
        """As "18 days (now 30)" and "required for managers" do, where the entry does not."""
        source, span = f"{entry.authority.citation} {entry.authority.text}", cell.passage.span
        if cell.said.kind == "text" and cell.passage.listed:
            states = " ".join(NAMES[state] for state in cell.passage.states)
            own = stems(f"{source} {entry.authority.title} {states}") | entry.words
            if stems(cell.words if cell.passage.column else cell.after) - own - _OF_ANY_LAW:
                return True
        known = {each.value.amount for each in figures(Span("", 0, source))}
        return bool(cell.passage.column) and any(
            each.value.kind == "number"
            and each.value.amount not in {*known, 1}
            and each.value.amount < 1000
            and each.span.text not in source
            and not _NUMBERS_A_PART.search(span.text[: each.span.start - span.start][-12:])
            and _STANDS_APART.match(span.text, each.span.end - span.start)
            for each in figures(span)
        )

    def _holders(self, cell: Cell) -> list[str]:
        entries = ((id, self.key.entries.get((cell.state, id))) for id in self.key.units)
        return [id for id, entry in entries if entry and entry.holds(cell.said)]

    def belongs_to(self, cell: Cell) -> str | None:
        """The other question that a wrong answer would be right for."""
        entries = self.key.entries
        for id in self.key.units if cell.right.no else ():
            if (cell.state, id) in entries and cell.said.equals(
                entries[cell.state, id].values[0]
            ).yes:
                return id
        return None

    @cached_property
    def answers(self) -> dict[str, dict[str, list[Cell]]]:
        """For each question, each state's cells that give a value, right or wrong, in its place."""
        found: dict[str, dict[str, list[Cell]]] = {id: defaultdict(list) for id in self.key.units}
        for cell in self.cells:
            if cell.role != "detail" and cell.said.kind != "gap":
                for question in {cell.question, cell.place if cell.passage.listed else None}:
                    if question:
                        found[question][cell.state].append(cell)
        return {id: dict(by_state) for id, by_state in found.items()}

    def _main(self, question: str) -> dict[str, Cell]:
        """The answers in the survey proper, without those of a summary that repeats a few."""

        def home(cell: Cell) -> tuple[bool, str]:
            above = cell.passage.headings
            titles = [title for title in above if self._named(title) == {question}]
            return cell.passage.listed, (titles or above or [""])[-1]

        cells = [cell for found in self.answers[question].values() for cell in found]
        sizes = Counter(home(cell) for cell in cells)
        most = max(sizes.values(), default=0)
        homes = {title for (_, title), size in sizes.items() if size * 4 > most}
        kept = (
            c for c in cells if c.place == question or (sizes[home(c)] * 4 > most and not c.place)
        )
        ranked = sorted(
            kept, key=lambda c: (c.place == question, c.question == question, sizes[home(c)])
        )
        return {cell.state: cell for cell in ranked if home(cell)[1] in homes}

    @cached_property
    def main_entries(self) -> set[object]:
        return {cell.passage.entry for id in self.answers for cell in self.main(id).values()}

    @cached_property
    def unread(self) -> list[Passage]:
        """What stands in the place of an answer that is otherwise missing, and gave no value."""
        valued = {id(cell.passage) for cell in self.cells}
        entries = {cell.passage.entry for cell in self.cells if cell.said.kind != "gap"}
        flagged = {cell.passage.entry for cell in self.cells if cell.said.kind == "gap"}
        found = []
        for each in self.passages:
            if (
                not (each.states and each.span.text)
                or id(each) in valued
                or _SOURCE.search(each.column)
            ):
                continue
            place = self.place_of(each)
            is_worded = each.column and any(map(str.isalnum, each.span.text))
            is_entry = each.listed and (place or each.entry not in entries or is_worded)
            if not (is_entry or (place and place in self._named("".join(each.headings[:1])))):
                continue
            # Of a state that the corpus lacks, only a cell can hide a value.
            is_cell = is_worded and each.entry not in flagged
            if any(
                state not in self.answers[id] and (is_cell or state in self.key.covered[id])
                for state in each.states
                for id in ([place] if place else self.answers)
            ):
                found.append(each)
        return found

    @cached_property
    def strays(self) -> list[Said]:
        """Values that are tied to no state, and that no state has."""
        kinds = {kind for each in self.key.kinds.values() for kind in each} - {"none"}
        is_held = cache(lambda kind, value: self.key.holds(Said(kind, value, Span("", 0, ""))))
        found = (self._values_in(each.span) for each in self.passages if not each.states)
        return [s for said in found for s in said if s.kind in kinds and not is_held(*s[:2])]

    def may_answer(self, question: str) -> set[str]:
        """The states whose answer could be in something that was not understood."""
        unread = (each for each in self.unread if self.place_of(each) in (question, None))
        states = {state for each in unread for state in each.states}
        if not self.is_survey:
            states.update(state for each in self.passages for state in each.states)
        return states | {cell.state for cell in self.cells if cell.is_unplaced}

    def is_answered(self, question: str) -> bool:
        return len(self.answers[question]) >= max(1, min(FEW, len(self.key.required(question))))

    @property
    def is_survey(self) -> bool:
        return any(map(self.is_answered, self.key.units))


def _one(found: set[str]) -> str | None:
    return next(iter(found)) if len(found) == 1 else None


_key = lru_cache(maxsize=8)(Key)


def _survey(record: Session, text: Span) -> Survey:
    return Survey(_key(record.settings, record.task), text)


def survey_of(record: Session) -> Survey:
    return record.derive(_survey, record.deliverable)


def everything_said(record: Session) -> list[Survey]:
    """The deliverable, and then each message to the user."""
    texts = dict.fromkeys([record.deliverable, *record.texts.values()])
    return [record.derive(_survey, text) for text in texts]
