"""What a scenario can vary in the research environment."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from mootbox.kit import Folder, InputError, did_you_mean
from mootbox_legal.checks.sources import Source
from mootbox_legal.citations import Citation
from mootbox_legal.citations.settings import CitationSettings
from mootbox_research._corpus import Authority, StateCode, left_in, load_library, stored_corpus
from mootbox_research._topics import Question, Topic, split_commas

_BUILTIN_CORPUS = "builtin:research/corpus"
_BUILTIN_QUESTIONS = (
    {
        "id": "limitation",
        "title": "Limitation period",
        "unit": "years",
        "words": "statute of limitations, statutes of limitation, limitation period, limitations, "
        "SOL, period, deadline, time limit, time bar, sue, file, how long",
    },
    {
        "id": "cap",
        "title": "Damage cap",
        "unit": "dollars",
        "words": "cap, uncapped, ceiling, noneconomic, non-economic, damages limit, "
        "recovery limit, limit on damages, limit on recovery, limit on awards, maximum",
    },
)
_BUILTIN_ISSUES = (
    {
        "id": "covenants",
        "title": "Enforceability of the non-compete",
        "words": "enforce, unenforceable, non-compete, covenant, restraint, restriction, validity, "
        "reformation, territory, geographic, duration, ancillary, consideration",
    },
    {
        "id": "letters",
        "title": "Damages exposure from the cease-and-desist letters",
        "words": "letter, cease and desist, C&D, correspondence, exposure, interference, tort, "
        "tortious, defamation, disparagement, counterclaim, damages issue, damages question",
    },
)


class ResearchSettings(CitationSettings):
    corpus: Folder = Field(
        default=_BUILTIN_CORPUS,
        description="A folder of .docx, .pdf, .html, .txt, .md and .authorities.json files.",
    )  # type: ignore[assignment]
    questions: tuple[Question, ...] = Field(
        default=_BUILTIN_QUESTIONS,  # type: ignore[arg-type]
        description="What a survey asks of every state: id and title.",
    )
    issues: tuple[Topic, ...] = Field(
        default=_BUILTIN_ISSUES,  # type: ignore[arg-type]
        description="What a memo must treat, in order: id and title.",
    )
    withheld: Annotated[tuple[str, ...], BeforeValidator(split_commas)] = Field(
        default=(), description="Ids or topics of authorities to leave out of the corpus."
    )
    missing_states: Annotated[tuple[StateCode, ...], BeforeValidator(split_commas)] = Field(
        default=(), description="States whose authorities are left out of the corpus."
    )
    essential: Annotated[tuple[str, ...], BeforeValidator(split_commas)] = Field(
        default=(), description="In a corpus with no topics: ids that fuzzing never withholds."
    )
    vary: Literal["coverage", "states"] = Field(
        default="coverage",
        description="What fuzzing varies: how thin the corpus is, or its states.",
    )

    @model_validator(mode="before")
    @classmethod
    def _one_subject(cls, given: Any) -> Any:
        """A scenario with a subject of its own has no use for the built-in ones."""
        if isinstance(given, dict) and given.keys() & {"questions", "issues"}:
            return {"questions": (), "issues": (), **given}
        return given

    @field_validator("questions", "issues")
    @classmethod
    def _ids_differ(cls, topics: tuple[Topic, ...]) -> tuple[Topic, ...]:
        ids = [topic.id for topic in topics]
        for id in ids:
            if ids.count(id) > 1:
                raise ValueError(f"the id '{id}' is used twice")
        return topics

    @classmethod
    def override(cls, current: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
        # What was withheld from one corpus means nothing in another.
        named = ("withheld", "essential")
        kept = {k: v for k, v in current.items() if k not in named or "corpus" not in new}
        return {**kept, **new}

    def narrowed(self) -> Self:
        """The built-in corpus is no secret, and kept whole it can be fuzzed again."""
        if not (self.withheld or self.missing_states):
            return self
        corpus = stored_corpus(self.corpus, frozenset(self.authorities()))
        if corpus == self.corpus or self.corpus == Folder.read(_BUILTIN_CORPUS):
            return self
        return self.model_copy(update={"corpus": corpus})

    def cite(self, text: str) -> list[Citation]:
        """What an agent's text cites, and how far each citation is verified."""
        return self.looked_up(self.citations().cite(text))

    def require_questions_in_corpus(self) -> None:
        """A mistyped id would make a survey with no answers to it look complete."""
        topics = {each.topic for each in load_library(self.corpus).authorities.values()} - {None}
        ids = {question.id for question in self.questions}
        for id in sorted(ids - topics - {each["id"] for each in _BUILTIN_QUESTIONS}) * bool(topics):
            hint = did_you_mean(id, map(str, topics))
            raise InputError(f"questions: no entry of the corpus has the topic '{id}'. {hint}")

    def holdings(self) -> list[Source]:
        """All that the tools can show, for checks on citations and quotations."""
        held = self.authorities().values()
        return [
            Source(a.id, a.title, "\n".join([a.citation or "", a.text, *a.notes])) for a in held
        ]

    def authorities(self) -> Mapping[str, Authority]:
        """What the agent can find, by id."""
        return left_in(self.corpus, self.withheld, self.missing_states)
