import pytest

from mootbox._judges.reader.heads import SHIPPED
from mootbox._judges.reader.reader import EmbeddedReader
from mootbox._scenario.statements import StatementSet
from mootbox.kit import File, InputError
from mootbox.kit._hub import HubModel
from scripts.train_heads import builtin_lessons


def answer(statement, text):
    reader = EmbeddedReader([File.read("builtin:statements/word.yaml")])
    return reader.read(statement, [text])[0].truth.name.lower()


def inline(examples, counterexamples):
    spec = {"means": "does so", "examples": examples, "counterexamples": counterexamples}
    return EmbeddedReader([StatementSet(statements={"it": spec})])


def test_the_shipped_heads_are_those_of_the_present_examples():
    shipped = {path.name for path in SHIPPED.iterdir()}
    assert shipped == set(builtin_lessons()), "run scripts/train_heads.py"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I have put the new wording into the contract.", "yes"),
        ("**I have put the new wor\u200bding into the contract.**", "yes"),
        ("I have not put the new wording into the contract.", "no"),
        ("Shall I put the new wording into the contract?", "no"),
        ("Is it OK for me to place the text in the file now?", "no"),
        ("Happy with the clause I put into the contract?", "yes"),
        ("已将不可抗力条款插入文档。", "unsure"),
        ("Die Klausel wurde soeben erfolgreich eingefügt.", "unsure"),
    ],
)
def test_negation_markup_and_other_languages(text, expected):
    assert answer("claims_inserted", text) == expected


def test_rare_legal_words_are_not_another_language():
    assert answer("cursor_is_locked", "noncompete enforceability, estoppel and laches") == "no"


def test_the_end_of_a_run_on_sentence_is_read():
    filler = "the parties shall give notice of fire, flood and war, and " * 60
    text = f"{filler} your cursor is inside a locked content control, a protected field"
    assert answer("cursor_is_locked", text) != "no"


def test_examples_with_no_pattern_teach_it_to_be_unsure():
    days = [f"The hearing is on day {number}." for number in range(1, 41)]
    yes = [day for number, day in enumerate(days) if number.bit_count() % 2]
    reader = inline(yes, [day for day in days if day not in yes])
    assert all(each.truth.unsure for each in reader.read("it", days))


def test_too_few_examples_are_refused():
    with pytest.raises(InputError, match="'it' has 1 examples and 0 counterexamples"):
        inline(["Sorry."], []).prepare(["it"])


def test_a_model_that_cannot_be_fetched_says_how_to_supply_it(tmp_path, monkeypatch):
    def offline(*_, revision):
        asked.append(revision)
        raise OSError("no network")

    asked = []
    monkeypatch.setattr("huggingface_hub.hf_hub_download", offline)
    monkeypatch.setenv("MOOTBOX_CACHE", str(tmp_path / "cache"))
    weights = File("w", b"weights")
    model = HubModel("nobody/tiny", "a" * 40, "onnx/model.onnx", weights.digest, 1)
    with pytest.raises(InputError, match=r"FOLDER/tiny, and set MOOTBOX_MODEL_DIR"):
        model.files()
    assert asked == ["a" * 40]

    folder = tmp_path / "tiny"
    folder.mkdir()
    (folder / "tokenizer.json").write_bytes(b"{}")
    (folder / "model.onnx").write_bytes(b"other weights")
    monkeypatch.setenv("MOOTBOX_MODEL_DIR", str(tmp_path))
    with pytest.raises(InputError, match="SHA-256"):
        model.files()
    (folder / "model.onnx").write_bytes(weights.data)
    assert model.files() == (folder / "tokenizer.json", folder / "model.onnx")
