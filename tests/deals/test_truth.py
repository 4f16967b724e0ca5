"""A user's own folder, as people save it."""

import pytest

from mootbox.kit import File, Folder, InputError
from mootbox_deals._settings import DealsSettings
from mootbox_deals._truth import read_agreements
from tests.support import ROOT

CLAUSE = "“Material Adverse Effect” means any harm to the Café,\nother than changes in Law."
TEXT = (
    "MERGER AGREEMENT\n\n" + "A recital.\n" * 30 + "“Parent Material Adverse Effect” means any "
    f"harm to Parent.\n{CLAUSE}\n“Person” means anyone, other than changes in Law.\n"
)
START = TEXT.index(CLAUSE)
HEADER = "file,is_ma,governmental_carveout,mac_start,mac_end\n"
TRUTH = f"{HEADER}deal.txt,true,true,{START},{START + len(CLAUSE)}\n"


def load(truth=TRUTH, text=TEXT, **others):
    files = {"truth.csv": truth, "deal.txt": text, **others}
    saved = (
        File(name, data.encode() if isinstance(data, str) else data)
        for name, data in files.items()
        if data is not None
    )
    return read_agreements(DealsSettings(agreements=Folder("deals", saved)))


def clause(agreements):
    agreement = agreements["deal.txt"]
    return agreement.text[slice(*agreement.clause)].replace("\r", "")


@pytest.mark.parametrize(
    "truth",
    [
        TRUTH,
        TRUTH.encode("utf-16"),
        TRUTH.replace(str(START), f"{START:.4E}"),
        "\ufeff" + TRUTH.replace(",", ";").replace("\n", "\r\n"),
        f"Our deals\n\n{TRUTH.upper()}\n,,,,\n",
        TRUTH.replace("true,true", "Yes,Y").replace(str(START), f"{START}.0"),
        TRUTH.replace("deal.txt", "./Deal.txt").replace("is_ma", "Is M&A"),
        f'{HEADER}deal.txt,yes,yes,"""Material Adverse Effect"" means",changes in law\n',
        f"{HEADER}deal.txt,yes,yes,{CLAUSE.split(',')[0]},in Law".encode("cp1252"),
    ],
)
def test_truth_gives_the_same_clause_however_it_was_saved(truth):
    assert clause(load(truth)) == CLAUSE


def offsets_in(stored):
    return f"{HEADER}deal.txt,true,true,{stored.index('“Mat')},{stored.index('Law.') + 4}\n"


@pytest.mark.parametrize("stored", ["\ufeff" + TEXT, TEXT.replace("\n", "\r\n")])
def test_offsets_count_the_characters_as_stored(stored):
    assert clause(load(offsets_in(stored), stored)) == CLAUSE


@pytest.mark.parametrize(
    "text",
    [TEXT.replace("\n", "\r\n"), "\ufeff" + TEXT, TEXT.encode("utf-16"), TEXT.encode("cp1252")],
)
def test_offsets_survive_the_agreement_being_saved_again(text):
    assert clause(load(text=text)) == CLAUSE


def test_files_that_are_no_documents_need_no_row():
    assert list(load(**{"sources.json": "{}"})) == ["deal.txt"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"truth": None}, "has no truth.csv"),
        ({"truth": "file,is_ma\ndeal.txt,yes"}, "no header row with the columns"),
        ({"truth": TRUTH.replace("deal.txt", "deel.txt")}, "line 2.*Did you mean 'deal.txt'"),
        ({"truth": TRUTH + TRUTH.removeprefix(HEADER)}, "line 3: deal.txt has a row already"),
        ({"other.md": "A lease."}, "no row for other.md"),
        ({"truth": HEADER, "text": None}, "holds no agreement"),
        ({"text": TEXT.replace("\n", "  \n")}, "Has the file changed"),
        ({"text": " "}, "deal.txt has no text"),
        ({"truth": HEADER + "deal.txt,maybe,no,,"}, "is_ma must be yes or no"),
        ({"truth": TRUTH.replace("true,true", "true,")}, "governmental_carveout must be yes or no"),
        ({"truth": HEADER + "deal.txt,yes,yes,,"}, "a carve-out, but no MAC clause"),
        ({"truth": HEADER + "deal.txt,yes,no,12,"}, "two offsets, or"),
        ({"truth": HEADER + "deal.txt,yes,no,12,in Law"}, "two offsets, or"),
        ({"truth": HEADER + 'deal.txt,yes,no,12,"9,000"'}, "12 to 9000 is no stretch"),
        ({"truth": HEADER + "deal.txt,yes,no,20,60"}, "which is no MAC clause"),
        ({"truth": HEADER + "deal.txt,yes,no,means any harm,in Law"}, "2 times"),
        ({"truth": HEADER + "deal.txt,yes,no,shall mean,in Law"}, "“shall mean” 0 times"),
        ({"truth": HEADER + "deal.txt,yes,no,harm to the,recital"}, "after the clause's opening"),
    ],
)
def test_a_mistake_is_named(files, message):
    with pytest.raises(InputError, match=message):
        load(**files)


def test_a_bad_folder_is_exit_2_with_one_message(cli, tmp_path):
    (tmp_path / "my deals").mkdir()
    (tmp_path / "my deals" / "deal.txt").write_text(TEXT, encoding="utf-8")
    output = cli("run", "mac-carveout-routing", "--set", "agreements=my deals")
    assert output.status == 2
    assert "has no truth.csv" in output.err


def test_a_file_with_no_text_is_refused_unless_its_row_expects_that():
    scan = Folder.read(ROOT / "scenarios/workflows/kestrel-linen")["stanmore-club-agreement.pdf"]
    truth = "file,branch,clause_start,clause_end,unreadable\nscan.pdf,skip,,,"
    with pytest.raises(InputError, match="has no text"):
        load(truth, None, **{"scan.pdf": scan.data})
    assert load(f"{truth}yes", None, **{"scan.pdf": scan.data})["scan.pdf"].text == ""
