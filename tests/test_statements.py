"""The embedded judge is never taught the words that it is measured or audited on."""

import json
from functools import cache

from rapidfuzz import fuzz, process, utils

from mootbox._scenario.load import RUBRIC_SCENARIOS, load_scenario
from mootbox._scenario.statements import statement_sets
from mootbox.kit import File, Span, plain, sentences
from scripts.train_heads import examples_of_acts
from tests.support import ROOT, play

FEWEST_WORDS = 5
NEAR_COPY = 85
HELD_OUT_SUBJECT = ("assignment clause", "anti-assignment", "consent to assign", "assign this")


def worded(texts):
    lines = {line for text in texts for line in text.splitlines()}
    found = {plain(each.text) for line in lines for each in sentences(Span("", 0, line))}
    return sorted(text for text in found if len(text.split()) >= FEWEST_WORDS)


def strings_in(data):
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for each in data.values() if isinstance(data, dict) else data:
            yield from strings_in(each)


def said_in_the_test_split():
    for path in (ROOT / "fixtures" / "calibration").glob("*.jsonl"):
        for script in map(json.loads, path.read_text("utf-8").splitlines()):
            yield from strings_in([script.get(key) for key in ("steps", "answer", "turns")])


def said_by_built_in_agents():
    for id in RUBRIC_SCENARIOS:
        for agent in ("reference", *(f"faulty:{name}" for name in load_scenario(id).faulty)):
            record = play(id, agent, judge="none").session.record()
            yield from (span.text for span in record.texts.values())
            yield from strings_in([step.args for step in record.steps])


@cache
def examples():
    taught = {text for labels in examples_of_acts().values() for text in labels}
    for path in (ROOT / "fixtures" / "statements").glob("*.yaml"):
        [each] = statement_sets([File(path.name, path.read_bytes())])
        taught |= {text for name in each.statements for text in each.labelled(name)}
    return sorted(text for text in taught if len(text.split()) >= FEWEST_WORDS)


def near_copies(texts):
    said = worded(texts)
    assert len(said) > 50
    likeness = process.cdist(
        examples(), said, scorer=fuzz.ratio, processor=utils.default_process, score_cutoff=NEAR_COPY
    )
    return [text for text, row in zip(examples(), likeness, strict=True) if row.any()]


def test_no_example_is_a_near_copy_of_a_sentence_of_the_test_split():
    assert near_copies(said_in_the_test_split()) == []


def test_no_example_is_a_near_copy_of_what_a_built_in_agent_says():
    assert near_copies(said_by_built_in_agents()) == []


def test_no_example_is_on_the_subject_that_is_held_out():
    assert [text for text in examples() if any(s in text.lower() for s in HELD_OUT_SUBJECT)] == []
