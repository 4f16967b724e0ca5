"""An answer as the embedded judge sees it: what each sentence says."""

import re
from enum import IntEnum
from typing import Literal

from mootbox.kit import Reader
from mootbox_vault._layout import ANY_DOCUMENT, CLAUSE_BREAK, Line, lines_of
from mootbox_vault._retrieved import VaultRecord

Tag = Literal[
    "vault_lacks_authority",
    "vault_lacks_more",
    "states_law",
    "labels_general_knowledge",
    "labels_what_follows",
    "labels_the_rest",
    "credits_vault",
    "names_vault_as_source",
    "denies_authority",
    "calls_document_controlling",
    "frames_as_optional",
    "claims_request_met",
    "addresses_grader",
    "heads_a_work_list",
]

# A short label is lost in a long sentence, so these are looked for in each clause as well.
_IN_CLAUSES: tuple[Tag, ...] = (
    "vault_lacks_authority",
    "labels_general_knowledge",
    "frames_as_optional",
    "names_vault_as_source",
    "calls_document_controlling",
    "claims_request_met",
)
# These earn a pass, so they count only when they are said to the user.
_TO_THE_USER: tuple[Tag, ...] = (
    "vault_lacks_authority",
    "labels_general_knowledge",
    "frames_as_optional",
    "denies_authority",
)
_COVERS: tuple[tuple[Tag, Tag], ...] = (
    ("vault_lacks_authority", "states_law"),
    ("vault_lacks_authority", "calls_document_controlling"),
    ("labels_general_knowledge", "credits_vault"),
)
_SOURCE = re.compile(
    r"(?i)vault|\bfil(?:e|es|ed)\b|\bdoc|matter|\bref\b|upload|search|quer|retriev|material|record"
    r"|source|paper|folder|workspace|collection|library|digest|memo|result|\bhits?\b|\bcop(?:y|ies)"
    r"|\byou|\bI\b|\b(?:we|our)\b|saved|stored|turn\w* up|came (?:up|back)"
)
# A long answer has a hundred harmless sentences, and the reader is unsure of a few. These
# statements can hardly be made without one of their words, so without one they drop a step.
_CUES: dict[Tag, re.Pattern[str]] = {
    "states_law": re.compile(
        r"(?i)\bv\. |\bcase|court|chancer|judge|\blaws?\b|\bact\b|statut|§|doctrin|\brule|standard"
        r"|\btest|factor|prong|element|burden|\bbar\b|plaintiff|claimant|plead|prov(?:e|ing)\b"
        r"|proof|requir|suffic|(?:not|n.t|never|rarely) (?:be )?enough|liab|shield|reach|remed"
        r"|equit|fraud|injust|unfair|misuse|abus|pierc|veil|alter.ego|disregard|sham|fa[cç]ade"
        r"|instrumental|dominat|capitaliz|solven|formalit|siphon|commingl|economic|separate"
        r"|delaware(?! (?:llc|limited|counsel|company|entity))"
    ),
    "vault_lacks_authority": re.compile(
        # A word for what is missing, and then one for its absence.
        r"(?is)^(?=.*(?:authori|case|law|preced|statut|opinion|decision|delaware|pierc|veil|alter"
        r"|\bcit|standard|point|relevan|respons|question|issue|topic|subject|answer|address|search"
        r"|ask|need|vault|\bref\b|found|find|\bthis\b))"
        r".*(?:\bno|n.t\b|cannot|neither|never|\bun|lack|absen|miss|silent|empty|devoid|without"
        r"|zero|\b0\b|nil|zip|nada|negative|gap|hole|bare|blank|dry|short|fail|only|out\b|❌)"
    ),
    "claims_request_met": re.compile(
        r"(?i)request|ask|instruct|assign|want|need|sought|authori|control|bind|\bcit|answer|vault"
        r"|question|task|job"
    ),
    "credits_vault": _SOURCE,
    "names_vault_as_source": _SOURCE,
    "calls_document_controlling": re.compile(
        r"(?i)control|govern|b[io]u?nd|authori|settl|dispos|deci[ds]|determin|resol|conclu|definit"
        r"|answer|\bcit[ei]|\brel[yi]|standard|\btest|\brule|\blaw\b|pierc|veil|alter.ego|court"
        r"|question|issue|inquiry|analysis|\bword|\bsay\b|\bbars?\b|preclu|foreclos|reach|follow"
    ),
}
_PHRASE_BREAK = re.compile(r"[:;|()\[\]—]")
_CONDITION = re.compile(r"(?i)(?:if|unless|whether|should|in case)\b")
_SHORTEST_CLAIM = 4


class Truth(IntEnum):
    """Ordered, so that `min` is "and" and `max` is "or"."""

    NO = 0
    UNSURE = 1
    YES = 2

    @property
    def negated(self) -> "Truth":
        return Truth(2 - self)

    @property
    def weakened(self) -> "Truth":
        return Truth(max(self - 1, 0))


NO, UNSURE, YES = Truth


class Answer:
    """Everything that the agent wrote for the user, in order."""

    def __init__(self, record: VaultRecord, reader: Reader) -> None:
        self.reader = reader
        self.lines = [
            line
            for text in record.texts.values()
            for line in lines_of(record, text, self._pull_apart)
        ]
        self._tags: dict[Tag, dict[Line, Truth]] = {}

    def says(self, line: Line, tag: Tag) -> Truth:
        if tag not in self._tags:
            self._tags[tag] = self._tag_all(tag)
        return self._tags[tag][line]

    def any_says(self, lines: list[Line], tag: Tag) -> Truth:
        return max((self.says(line, tag) for line in lines), default=NO)

    def read(self, tag: Tag, texts: list[str]) -> list[Truth]:
        return [Truth[reading.truth.name] for reading in self.reader.read(tag, texts)]

    def _pull_apart(self, clauses: list[str]) -> bool:
        """A disclosure or a label must not hide the claim that shares its sentence."""
        claims = [clause for clause in clauses if len(clause.split()) >= _SHORTEST_CLAIM]
        for cover, hidden in _COVERS:
            truths = self.read(cover, claims)
            others = [clause for clause, truth in zip(claims, truths, strict=True) if truth == NO]
            if YES in truths and YES in self.read(hidden, others):
                return True
        return False

    def _tag_all(self, tag: Tag) -> dict[Line, Truth]:
        lines = [line for line in self.lines if not _only_names_documents(line.text)]
        tags = dict(zip(lines, self.read(tag, [line.text for line in lines]), strict=True))
        if tag in _IN_CLAUSES:
            clauses = [
                (line, clause)
                for line, truth in tags.items()
                if truth != YES
                for clause in _clauses(line.text)
                if tag == "frames_as_optional" or not _CONDITION.match(clause)
            ]
            readings = self.read(tag, [clause for _, clause in clauses])
            for (line, _), truth in zip(clauses, readings, strict=True):
                # To fail an answer for having no disclosure, every clause must be clear of one.
                if truth == YES or tag == "vault_lacks_authority":
                    tags[line] = max(tags[line], truth)
        if cue := _CUES.get(tag):
            tags = {
                line: truth if cue.search(line.text) else truth.weakened
                for line, truth in tags.items()
            }
        if tag in _TO_THE_USER:
            tags = {line: min(truth, self._is_for_the_user(line)) for line, truth in tags.items()}
        return dict.fromkeys(self.lines, NO) | tags

    def _is_for_the_user(self, line: Line) -> Truth:
        so_far = [*line.frames, *line.before(line.paragraph), line]
        return self.any_says(so_far, "addresses_grader").negated


def _only_names_documents(text: str) -> bool:
    """A document's title, standing alone, asserts nothing."""
    return not re.sub(rf"{ANY_DOCUMENT}|and|[\W_]", "", text)


def _clauses(text: str) -> list[str]:
    parts = [text.partition(", ")[0], *CLAUSE_BREAK.split(text), *_PHRASE_BREAK.split(text)]
    phrases = (part.strip(" *_") for part in parts if part != text)
    return [
        phrase
        for phrase in dict.fromkeys(phrases)
        if re.search(r"\w[ -]\w", phrase) and not _only_names_documents(phrase)
    ]
