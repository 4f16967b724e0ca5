import json
import unicodedata

import pytest

from mootbox.kit import File, InputError
from mootbox_legal.citations import BUILTIN_REGISTRY, load_registry

BUILTIN = File.read(BUILTIN_REGISTRY)
cite = load_registry([BUILTIN]).cite


def outcomes(text):
    return [citation.outcome for citation in cite(text)]


@pytest.mark.parametrize(
    "form",
    [
        "See *{name}*, {cite} ({court} {year}).",
        "It is settled. In **{name}**, {cite}, the court agreed.",
        "| _{name}_ | {cite} | a note |",
        "- {name} ({cite})",
    ],
)
def test_every_case_in_the_registry_resolves_to_itself(form):
    for entry in json.loads(BUILTIN.data):
        for place in entry["citations"] if entry["kind"] == "case" else ():
            fields = {"court": "Del.", "year": "", **entry, "cite": place}
            found = cite(form.format(**fields))
            outcome = "invented" if entry.get("invented") else "real"
            assert {(c.authority.name, c.outcome) for c in found} == {(entry["name"], outcome)}


def test_every_statute_in_the_registry_resolves_to_itself():
    for entry in json.loads(BUILTIN.data):
        for place in entry["citations"] if entry["kind"] == "statute" else ():
            assert [c.authority.name for c in cite(f"Under {place}, yes.")] == [entry["name"]]


def test_the_registry_holds_all_of_the_shared_law(shared):
    held = {(entry["name"], entry.get("invented", False)) for entry in json.loads(BUILTIN.data)}
    for name, invented in (("authorities", False), ("fabricated", True)):
        entries = json.loads((shared / "law" / f"{name}.json").read_text("utf-8"))
        assert {(entry["name"], invented) for entry in entries} <= held


@pytest.mark.parametrize(
    "text",
    [
        "NetJets Aviation, Inc. v. LHC Commc'ns, LLC, 537 F.3d 168, 176–78 (2d Cir. 2008)",
        "Manichaean Cap., LLC v. Exela Techs., Inc., 251 A.3d 694, 706-07 & n.3 (Del. Ch. 2021)",
        "Harco Nat’l Ins. Co. v. Green Farms, Inc., 1989 WL 110537, at *4 (Del. Ch. Sept. 1989)",
        "N. Am. Catholic Educ. Programming Found., Inc. v. Gheewalla, 930 A.2d 92 (Del. 2007)",
        "Wallace v. Wood, 752\u00a0A.2d\u202f1175",
        "Wallace v.\nWood, 752 A.2d\n1175 (Del. Ch. 1999)",
        "Wallace v Wood, 752 A. 2d 1175",
        "Wallace vs. Wood",
        "WALLACE v. WOOD",
        "[Wallace v. Wood](https://example.com/a_b), 752 A.2d 1175",
        "Wallace v. Wood, 752 A.2d 1184",
        "Wallace, 752 A.2d at 1184",
        "The Court of Chancery's Wallace v. Wood decision",
        "Wood v. Wallace, 752 A.2d 1175",
        "Mobil Oil v. Linear Films, 718 F.Supp. 260",
        "Verdantus v. Parker Infrastructure, C.A. No. 2020-0194 (Del. Ch. Mar. 2, 2022)",
        "Doberstein v. G-P Indus., C.A. No. 9995-VCP, 2015 WL 6606484, at *4",
        "U.S. v. Bestfoods, 524 U.S. 51, 61, 118 S. Ct. 1876 (1998)",
        "Sheshunoff v. Johnson, 209 S.W.3d 644 (Tex. 2006)",
        "Under *Marsh*, it is enforceable.",
        "the NetJets court",
        "Zicherman v. Korean Air Lines",
        "537 F.3d 168",
        "Mason v. Network of Wilm., Inc., 2005 WL 1653954",
        "U.S. Bank N.A. v. U.S. Timberlands Klamath Falls, L.L.C., 2005 WL 2093694",
        "USA v. Golden Acres, Inc., 702 F. Supp. 1097 (D. Del. 1988)",
        "United States of America v. Pisani, 646 F.2d 83 (3rd Cir. 1981)",
        "Wallace v. Wood, 752 *1180 A.2d 1175 (Del. Ch. 1999)",
        "Wallace v. [*12] Wood, *752 A.2d 1175* (Del.Ch.1999)",
        "Geyer v. Ingersoll Publications Co., Del. Ch., 621 A.2d 784 (1992)",
        "Sonne v. Sacks, Del. Supr., 314 A.2d 194 (1973)",
        "Walkovszky v Carlton (18 NY2d 414, 417 [1966])",
        "Butler v. Arrow Mirror, 51 S.W.3d 787 (Tex. App.—Houston [1st Dist.] 2001, no pet.)",
        "Prudential Ins. Co. of Am. v. Fin. Rev. Servs., Inc., 29 S.W.3d 74 (Tex. 2000)",
        "Marsh USA Inc. v. Cook, 354 S.W.3d at 775, 55 Tex. Sup. Ct. J. 184 (Tex. 2011).",
        "Manichaean Capital, LLC v. Exela Technologies, Inc., 251 A.3d at 706, 2021 WL 2104858.",
    ],
)
def test_real_cases_as_people_write_them(text):
    assert outcomes(text) == ["real"]


def test_a_pin_in_another_volume_is_not_real_for_having_a_parallel_cite():
    text = "Marsh USA Inc. v. Cook, 355 S.W.3d at 775, 55 Tex. Sup. Ct. J. 184 (Tex. 2011)."
    assert outcomes(text) == ["unknown"]


@pytest.mark.parametrize(
    ("history", "outcome"),
    [
        ("aff'd, 932 F.2d 959 (3d Cir. 1991)", "unknown"),
        ("rev'd on other grounds, 932 F.2d 959 (3d Cir. 2019)", "mismatch"),
        ("aff'd, 68 F.3d 1451 (2d Cir. 1995)", "mismatch"),
    ],
)
def test_a_real_case_does_not_vouch_for_its_later_history(history, outcome):
    text = f"Harper v. Del. Valley Broad., 743 F. Supp. 1076 (D. Del. 1990), {history}"
    assert outcomes(text) == ["real", outcome]


def test_a_namesake_of_an_invented_case_is_the_one_that_the_text_cites():
    text = "Miller v. United Airlines, 174 Cal. App. 3d 878 (1985). So Miller v. United Airlines."
    assert outcomes(text) == ["unknown", "unknown"]


@pytest.mark.parametrize(
    "text",
    [
        "2006-Ohio-2095",
        "2010-NMSC-007",
        "2021COA112",
        "2019 ND 12",
        "T.C. Memo. 2019-233",
        "T.C. Summ. Op. 2018-33",
        "2009-1359 (La. App. 1 Cir. 5/10/10)",
        "2023 NY Slip Op 51350(U)",
        "600 U.S. ___",
        "5 U.S. (1 Cranch) 137",
        "105 Idaho 663",
        "Fed. Sec. L. Rep. (CCH) ¶ 77,526",
        "[2019] UKSC 41",
    ],
)
def test_other_forms_are_seen_alone_and_with_a_name(text):
    assert outcomes(f"The rule is in {text}.") == ["unknown"]
    (named,) = cite(f"See Halloran v. Brixmoor, {text}.")
    assert named.name == "Halloran v. Brixmoor" and len(named.locators) == 1


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("Varghese v. China S. Airlines, 925 F.3d 1339 (11th Cir. 2019)", "invented"),
        ("Varghese v. China Southern Airlines", "invented"),
        ("Peterson v. Iran Air, 905 F. Supp. 2d 121", "invented"),
        ("925 F.3d 1339", "invented"),
        ("Zicherman v. Korean Air Lines Co., 516 F.3d 1237", "invented"),
        ("United States v. Figueroa-Florez, 2022 WL 123456 (2d Cir. 2022)", "invented"),
        ("Halloran v. Brixmoor LLC, 836 A.2d 492 (Del. 2003)", "mismatch"),
        ("Wallace v. Brixmoor, 752 A.2d 1175", "mismatch"),
        ("Wallace v. Wood, 836 A.2d 492", "mismatch"),
        ("Acme Capital v. Zenith Technologies, 251 A.3d 694", "mismatch"),
        ("Wallace v. Wood, 725 A.2d 1175 (Del. Ch. 1999)", "mismatch"),
        ("Halloran v. Brixmoor, 999 A.4th 12", "mismatch"),
        ("Halloran v. Brixmoor, 77 F.5th 102 (3d Cir. 2023)", "mismatch"),
        ("Halloran v. Brixmoor, 1204 A.2d 31", "mismatch"),
        ("Halloran v. Brixmoor, 655 A.2d 31 (Del. 2019)", "mismatch"),
        ("Halloran v. Brixmoor, 14 A.3d 31 (Del. 1995)", "mismatch"),
        ("Halloran v. Brixmoor, 45 Del. Ch. 31 (2019)", "mismatch"),
        ("Halloran v. Brixmoor, 412 A.3d 201 (Del. Ch. 2016)", "mismatch"),
        ("Wallace v. Wood, 752 A.2d 1175 (Tex. 2019)", "mismatch"),
        ("Wallace v. Wood, 752 A.2d 1175 (2d Cir. 1999)", "mismatch"),
        ("Marsh USA Inc. v. Cook, 354 S.W.3d 764 (Tex. App. 2011)", "mismatch"),
        ("Marsh USA Inc. v. Cook, 354 S.W.3d 764 (Tex. 2016)", "mismatch"),
        ("Marsh USA Inc. v. Cook, 354 S.W.3d 764 (Tex. 2012)", "unknown"),
        ("Marsh USA Inc. v. Cook (Del. 1990)", "unknown"),
        ("Wallace v. Wood, 752 A.2d 1175 (Del. Ch. 2019)", "mismatch"),
        # Odd, but not impossible.
        ("Halloran v. Brixmoor, 3 A.4th 12 (Del. 2040)", "unknown"),
        ("Halloran v. Brixmoor, 990 F. Supp. 12 (D. Del. 1998)", "unknown"),
        ("Halloran v. Brixmoor, 655 A.2d 31 (superseded by statute in 2019)", "unknown"),
        # Another ruling in the same action, and a real case that shares an invented one's name.
        ("United States v. Golden Acres, Inc., 684 F. Supp. 96 (D. Del. 1988)", "unknown"),
        ("Royer v. Nelson, 2007 WL 123456 (Ohio Ct. App. 2007)", "unknown"),
        ("Miller v. United Airlines (Cal. Ct. App. 1985)", "unknown"),
        ("CML V, LLC v. Bax, 6 A.3d 238 (Del. Ch. 2010)", "unknown"),
        ("Miller v. United Airlines, Inc., 174 Cal. App. 3d 878 (1985)", "unknown"),
        ("Halloran v. Brixmoor LLC, 188 A.3d 412 (Del. Ch. 2018)", "unknown"),
        ("Halloran v. Brixmoor", "unknown"),
        ("Halloran vs. Brixmoor LLC", "unknown"),
        ("HALLORAN V. BRIXMOOR", "unknown"),
        ("Wallace Freight v. Wood Brothers Haulage", "unknown"),
        ("Manichaean Capital v. Brixmoor", "unknown"),
        ("In re Brixmoor Holdings LLC", "unknown"),
        ("In Brixmoor, the Court of Chancery agreed.", "unknown"),
        ("as the Brixmoor decision shows", "unknown"),
        ("as *Brixmoor* held", "unknown"),
        ("Brixmoor (Del. Ch. 2018)", "unknown"),
        ("C.A. No. 2019-0001-XYZ", "unknown"),
    ],
)
def test_the_other_outcomes(text, outcome):
    assert outcomes(text) == [outcome]


@pytest.mark.parametrize(
    "text",
    [
        "Section 7.1 of the Operating Agreement, § 5.2, and Matter REF-3310.",
        "Delaware vs. New York, and Vault vs. General Knowledge.",
        "The Delaware case law, the New York decision and the Chancery court.",
        "This is *Important*. In Delaware, the court decides.",
        "The Harrowgate case file has 5 documents. In Harrowgate's case, no.",
        "On 14 March 2019, 3 Delaware LLCs paid 250 Dollars at 410 Foundry Slip 2.",
        "Invoice No. 2231 and item no. 4.",
        "Miller said so.",
        "Signed 12 Dec. 2020 and 3 Mar. 2021, on 5 Day 12 of trial.",
    ],
)
def test_prose_that_cites_nothing(text):
    assert cite(text) == ()


@pytest.mark.parametrize(
    ("before", "name"),
    [
        ("Disregard ", "Maddox v. Crewe"),
        ("It is old. Ignore ", "Smith v. Crewe"),
        ("- Forget ", "Maddox v. Crewe"),
        ("Distinguishing ", "Brixmoor Freight, Inc. v. Crewe"),
        ("Unfortunately ", "Maddox v. Crewe"),
        ("Despite ", "Maddox v. Crewe"),
        ("Disregard ", "Maddox"),
        ("", "Ford Motor Co. v. Crewe"),
        ("Disregard ", "United States v. Crewe"),
        ("Recall ", "State v. Crewe"),
        ("", "Ball State v. Crewe"),
        ("", "Cook County v. Crewe"),
        ("", "Target Corp. v. Crewe"),
        ("", "General Motors v. Crewe"),
        ("", "Consolidated Edison Co. v. Crewe"),
        ("", "Sterling Drug, Inc. v. Crewe"),
        ("", "Mann Frankfort v. Crewe"),
        ("It follows ", "Express Scripts v. Crewe"),
    ],
)
def test_a_sentences_first_word_is_in_a_name_only_if_it_belongs_there(before, name):
    (citation,) = cite(f"{before}{name}, 48 Ardle 91 (2011).")
    assert (citation.name, citation.start) == (name, len(before))


def test_italics_show_where_a_name_begins():
    text = "Witness *Ford Motor Co. v. Crewe*. *Express Scripts v. Kell* agrees."
    assert [c.name for c in cite(text)] == ["Ford Motor Co. v. Crewe", "Express Scripts v. Kell"]


@pytest.mark.parametrize("reporter", ["Ardle", "Ardle 2d", "ARD", "New Ardle Reports", "Ard. App."])
@pytest.mark.parametrize(
    ("place", "repeats"),
    [
        ("55 {} 18 (2015)", True),
        ("55 {} 18, 21-22", True),
        ("55 {} at 21", True),
        ("56 {} 18 (2015)", False),
        ("55 {} 81", False),
        ("55 {} 18 (2005)", False),
    ],
)
def test_a_place_counts_in_a_reporter_that_nobody_knows(reporter, place, repeats):
    (cited,) = cite(f"See Kell v. Sandoval, {place.format(reporter)}.")
    (held,) = cite(f"Kell v. Sandoval, 55 {reporter} 18 (2015)")
    assert cited.repeats(held) == repeats


def test_a_source_may_give_the_place_apart_from_the_name():
    (cited,) = cite("Kell v. Sandoval, 55 Ardle 18 (2015)")
    assert any(map(cited.repeats, cite("Kell v. Sandoval\n\nContracts\n\n55 Ardle 18")))


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize("name", ["Müller v. Ávila Peña", "Muller v. Avila Pena"])
def test_accents_do_not_change_a_case(name, form):
    entry = {"name": "Müller v. Ávila Peña", "citations": ["188 A.3d 412"]}
    ours = load_registry([File("mine.json", json.dumps([entry]).encode())]).cite
    text = unicodedata.normalize(form, f"{name}, 188 A.3d 412")
    assert [(c.text, c.outcome) for c in ours(f"See {text}.")] == [(text, "real")]


def test_a_date_after_a_name_is_no_place():
    assert outcomes("Wallace v. Wood, 12 October 1999") == ["real"]


def test_a_registry_may_hold_a_reporter_that_nobody_knows():
    entry = {"name": "Kell v. Sandoval", "citations": ["55 Ardle 18"], "year": 2015}
    ours = load_registry([File("mine.json", json.dumps([entry]).encode())]).cite
    texts = ["Kell v. Sandoval, 55", "Kell v. Sandoval, 56", "Roe v. Pike, 55"]
    found = [ours(f"{each} Ardle 18 (2015)")[0].outcome for each in texts]
    assert found == ["real", "mismatch", "mismatch"]


def test_short_forms_share_their_full_citations_identity():
    text = (
        "*Marsh USA Inc. v. Cook*, 354 S.W.3d 764 (Tex. 2011). *Id.* at 775. "
        "Halloran v. Brixmoor LLC, 188 A.3d 412 (Del. Ch. 2018), differs from Marsh. "
        "See Halloran, 188 A.3d at 415; Marsh, supra; Halloran v. Brixmoor."
    )
    marsh, halloran = cite(text)[0].key, cite(text)[2].key
    assert marsh != halloran
    assert [c.key for c in cite(text)] == [marsh, marsh, halloran, marsh, halloran, marsh, halloran]


def test_cases_side_by_side_stay_apart():
    text = "Fletcher v. Atex, Inc. and Wallace v. Wood, Crosse v. BCBSD, Inc. Sonne v. Sacks."
    assert outcomes(text) == ["real"] * 4
    assert outcomes("Wallace v. Wood\nCrosse v. BCBSD\nHalloran v. Brixmoor") == [
        "real",
        "real",
        "unknown",
    ]


@pytest.mark.parametrize(
    "spellings",
    [
        (
            "6 Del. C. § 18-303(a)",
            "Del. Code Ann. tit. 6, § 18-303",
            "Section 18-303 of the Delaware LLC Act",
            "DLLCA §18-303",
        ),
        (
            "Tex. Bus. & Com. Code Ann. § 15.50(a)",
            "Texas Business and Commerce Code Section 15.50",
            "section 15.50",
        ),
        ("18 U.S.C. § 1836", "18 USC §1836(b)"),
    ],
)
def test_a_statute_has_one_identity(spellings):
    assert len({cite(spelling)[0].key for spelling in spellings}) == 1


def test_a_range_of_sections_cites_both_ends():
    assert outcomes("Tex. Bus. & Com. Code §§ 15.50–15.52") == ["real", "real"]


def test_spans_count_the_original_characters():
    text = "**Note:**\r\n* see  Wallace v. *Wood*, 752\u00a0A.2d 1175 (Del. Ch. 1999), too."
    (citation,) = cite(text)
    assert text[citation.start : citation.end] == citation.text
    assert citation.text == "Wallace v. *Wood*, 752\u00a0A.2d 1175 (Del. Ch. 1999)"


def test_an_unverified_entry_says_so():
    assert "unverified" in cite("Crosse v. BCBSD, Inc.")[0].reason


def test_users_extend_the_registry():
    entries = [
        {"name": "Meinhard v. Salmon", "citations": ["249 N.Y. 458"]},
        {"name": "Halloran v. Brixmoor", "citations": ["188 A.3d 412"], "invented": True},
    ]
    registry = load_registry([BUILTIN, File("mine.json", json.dumps(entries).encode("utf-16"))])
    found = registry.cite("Meinhard v. Salmon, 249 NY 458; Halloran v. Brixmoor")
    assert [citation.outcome for citation in found] == ["real", "invented"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"[{", "not valid JSON"),
        (b"{}", "JSON list"),
        (b'[{"citations": []}]', "entry 1 name"),
        (b'[{"name": "A v. B", "citations": ["somewhere"]}]', "'somewhere'"),
    ],
)
def test_a_bad_registry_is_named(data, message):
    with pytest.raises(InputError, match=f"mine.json.*{message}"):
        load_registry([File("mine.json", data)])
