"""What the embedded judge can be asked of a sentence: the acts, and a scenario's statements."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Self

from pydantic import Field, model_validator

from mootbox._scenario.problems import validated
from mootbox._scenario.yaml_source import parse_yaml
from mootbox.kit import File, OneOrMore, did_you_mean
from mootbox.kit._files import builtin_dir
from mootbox.kit._reader import About, Phrases
from mootbox.kit._record import Model

ACTS = builtin_dir("fixtures") / "acts"


class StatementSpec(Model):
    means: str = Field(description='Completes "This sentence ...", as a verdict will quote it.')
    act: OneOrMore[str] | None = Field(
        default=None, description="Defines it as one of these acts, with no examples needed."
    )
    about: About = Field(default=(), description="Words for what it must be about.")
    not_about: Phrases = Field(default=(), description="Words for the look-alikes.")
    examples: tuple[str, ...] = ()
    counterexamples: tuple[str, ...] = ()

    @property
    def is_defined(self) -> bool:
        """By an act or by words, and so in no need of training."""
        return bool(self.act or self.about)

    @model_validator(mode="after")
    def _acts_exist(self) -> Self:
        for name in self.act or ():
            if name not in acts():
                raise ValueError(f"there is no act '{name}'. {did_you_mean(name, acts())}")
        return self


class Tagged(Model):
    """Sentences that make the statements in `says`, and no other statement of the same set."""

    says: tuple[str, ...] = ()
    maybe: tuple[str, ...] = Field(
        default=(), description="Arguable here, so not learned from either way."
    )
    sentences: tuple[str, ...]


class StatementSet(Model):
    statements: dict[str, StatementSpec]
    tagged: tuple[Tagged, ...] = ()

    @model_validator(mode="after")
    def _tags_are_declared(self) -> Self:
        for group in self.tagged:
            for name in (*group.says, *group.maybe):
                if name not in self.statements:
                    hint = did_you_mean(name, self.statements)
                    raise ValueError(f"'{name}' is not under `statements`. {hint}")
        return self

    def labelled(self, name: str) -> dict[str, bool]:
        """Each sentence that teaches a statement, and whether it makes it."""
        if name not in self.statements:
            return {}
        groups = (group for group in self.tagged if name not in group.maybe)
        labels = {sentence: name in group.says for group in groups for sentence in group.sentences}
        spec = self.statements[name]
        return (
            labels | dict.fromkeys(spec.counterexamples, False) | dict.fromkeys(spec.examples, True)
        )


def statement_sets(sources: Iterable[File | StatementSet]) -> list[StatementSet]:
    return [_parsed(source) if isinstance(source, File) else source for source in sources]


def with_usual(
    own: Sequence[File | StatementSet], usual: Sequence[str]
) -> list[File | StatementSet]:
    """A scenario's statements, and the files of its environment's that they do not replace."""
    taken = {name for each in statement_sets(own) for name in each.statements}
    files = map(_usual_file, usual)
    return [*(file for file in files if taken.isdisjoint(_parsed(file).statements)), *own]


_usual_file = cache(File.read)


@cache
def acts() -> dict[str, str]:
    """What each act means. Any scenario can use them, unless it gives the name to its own."""
    return {
        name: spec.means for name, spec in _parsed(File.read(ACTS / "acts.yaml")).statements.items()
    }


@lru_cache(maxsize=32)
def _parsed(file: File) -> StatementSet:
    return validated(StatementSet, parse_yaml(file), file.name)
