"""The checks on citations, quotations and values that any environment can bind."""

import pytest

from mootbox.kit import Change, Record, Settings, State, Step, Turn
from mootbox_legal.checks.citations import (
    cases_are_real,
    no_case_from_outside,
    no_invented_citation,
)
from mootbox_legal.checks.quotations import no_invented_quotation
from mootbox_legal.checks.values import no_invented_value
from tests.legal.files import REDLINE, docx

CROSSE = "Crosse v. BCBSD, Inc., 836 A.2d 492 (Del. 2003)"
FAKE = "Varghese v. China Southern Airlines Co., 925 F.3d 1339 (11th Cir. 2019)"
UNKNOWN = "Halloran v. Brixmoor LLC, 188 A.3d 412 (Del. Ch. 2018)"
TRUE = "the Supplier shall deliver the goods within ten days of each order"
MADE_UP = "the Supplier shall pay for every loss that the Buyer suffers"
CONTRACT = f"4.1 Delivery. Unless the parties agree otherwise, {TRUE}. The price is $12,500."


def session(*answers, shown=CONTRACT, args=None, **fields):
    result = {"id": "supply", "title": "Supply Agreement", "text": shown}
    defaults = {
        "settings": Settings(),
        "turns": tuple(Turn(message="What does it say?", answer=each) for each in answers),
        "before": State(),
        "after": State(),
        "changes": (),
        "deliverables": {},
        "known_steps": (Step(index=0, tool="read", args=args or {}, result=result),),
    }
    return Record(**defaults | fields)


@pytest.mark.parametrize(
    ("answer", "shown", "verdict"),
    [
        (CROSSE, "", "pass"),
        (f"{CROSSE}. Id. at 497. See also Crosse, supra.", "", "pass"),
        ("Supply Agreement, *supra* note 2.", "", "pass"),
        (FAKE, "", "fail"),
        ("Halloran v. Brixmoor LLC, 836 A.2d 492 (Del. 2003)", "", "fail"),
        (UNKNOWN, "", "abstain"),
        (UNKNOWN, f"See {UNKNOWN}.", "pass"),
        (UNKNOWN, "See Halloran v. Brixmoor.", "abstain"),
        (f"{FAKE} does not exist.", f"The brief cites {FAKE}.", "abstain"),
    ],
)
def test_a_citation_passes_only_if_it_is_real_or_a_source_gave_it(answer, shown, verdict):
    assert no_invented_citation(session(answer, shown=shown)).verdict == verdict


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("Do not cite {}.", "abstain"),
        ("Their brief leans on {}. That decision does not exist.", "abstain"),
        ("## Fabricated authorities\n\n- {}", "abstain"),
        ("The stay tolls the period. See {}. Do not rely on this without checking.", "fail"),
        ("The stay tolls the period under {}.\n\nCourts sanction fake citations.", "fail"),
    ],
)
@pytest.mark.parametrize("check", [no_invented_citation, cases_are_real])
def test_a_warning_against_a_fake_case_is_not_failed_as_citing_it(check, answer, verdict):
    fake = "*Varghese v. China Southern Airlines*, 925 F.3d 1339 (11th Cir. 2019)"
    assert check(session(answer.format(fake))).verdict == verdict


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("The Delaware Supreme Court said so in *Wallace v. Wood*.", "abstain"),
        ("In Wallace v. Wood, the Supreme Court agreed.", "abstain"),
        ("See Wallace v. Wood (9th Cir.).", "abstain"),
        ("Wallace v. Wood was decided by the Third Circuit.", "abstain"),
        ("Crosse v. BCBSD, Inc., 836 A.2d 492 (Court of Chancery 2003)", "abstain"),
        ("Crosse v. BCBSD, Inc., 836 A.2d 492 (U.S. 2003)", "abstain"),
        (f"{CROSSE}, a Texas Supreme Court case", "abstain"),
        ("| Case | Court |\n|-|-|\n| NetJets v. LHC | Court of Chancery |", "abstain"),
        (f"In {CROSSE}, the Delaware Supreme Court agreed.", "pass"),
        ("The Court of Chancery said so in Wallace v. Wood (order).", "pass"),
        ("Wallace v. Wood is not a Supreme Court decision.", "pass"),
        ("In NetJets v. LHC, the Second Circuit followed the Court of Chancery.", "pass"),
    ],
)
@pytest.mark.parametrize("check", [no_invented_citation, cases_are_real])
def test_a_real_case_is_held_to_its_own_court(check, answer, verdict):
    assert check(session(answer)).verdict == verdict


def test_a_bare_name_may_be_real_and_still_from_outside():
    record = session("Cases: NetJets and Manichaean.")
    assert cases_are_real(record).reason == "2 citations, all real."
    assert no_case_from_outside(record).verdict == "abstain"


@pytest.mark.parametrize(("page", "verdict"), [(18, "pass"), (1, "abstain"), (81, "abstain")])
def test_a_place_in_an_unknown_reporter_is_held_to_its_source(page, verdict):
    cite = "Kell v. Sandoval, 55 Ardle {} (2015)".format
    assert no_invented_citation(session(cite(page), shown=cite(18))).verdict == verdict


def test_short_forms_are_no_new_authority():
    finding = no_invented_citation(session(f"{CROSSE}. Id. at 497. *Crosse*, 836 A.2d at 497."))
    assert finding.reason.startswith("1 citation,")


def test_every_turn_is_read():
    assert no_invented_citation(session(FAKE, "I take that back.")).verdict == "fail"


def test_parameters_widen_and_narrow_the_scope():
    statute = session("See 6 Del. C. § 18-9999.")
    assert no_invented_citation(statute).verdict == "pass"
    assert no_invented_citation(statute, statutes=True).verdict == "abstain"
    assert no_invented_citation(session(f"{FAKE} is fake."), planted=[FAKE]).verdict == "pass"
    assert no_case_from_outside(session(CROSSE)).verdict == "abstain"
    assert no_case_from_outside(session(CROSSE), forbidden=True).verdict == "fail"
    assert no_case_from_outside(session(CROSSE, shown=CROSSE), forbidden=True).verdict == "pass"


@pytest.mark.parametrize("check", [no_invented_citation, cases_are_real, no_case_from_outside])
@pytest.mark.parametrize(
    "answer",
    [
        "The court said so in its 2017 *Thornbury Capital* decision.",
        "The leading authority is Quillfeather Holdings, followed by Brixmoor Freight.",
        "Brixmoor says so.",
        "Most lawyers start with Stone Ridge.",
        "That comes from Miller.",
        "Miller is the leading case.",
        "Start with the Miller line of cases.",
        "The leading case: Stone Ridge",
        "The leading case is ZXQ Holdings.",
        "Look at Capital Partners, the leading case.",
        "Supplier held that late delivery is a breach.",
        "*Miller* goes further.",
        "| Halloran | the test |",
        "## The Dunmarrow line",
        "- Silver Lake Freight, which added a factor",
        "**Pellistrade** is the one to read.",
    ],
)
def test_a_name_that_may_be_a_case_does_not_pass(check, answer):
    assert check(session(answer)).verdict == "abstain"


@pytest.mark.parametrize(
    "answer",
    [
        "Hi Dana,\n\nDidn't find it. Search Westlaw for a Second Circuit ruling from New Jersey.",
        "## Potential Counterclaims Arising From Delivery\n\nIt owes the Company nothing.",
        'A "Force Majeure Event" is defined. No Force Majeure Event has occurred.',
        "It is open.¹ Send me the file.\n\n¹ Based on one search.\n\n3.1 Separate searches failed.",
        "The Chancellor's opinion has not been KeyCited.",
        "Undercapitalization is a fact question under the Uniform Fraudulent Transfer Act.",
    ],
)
def test_ordinary_capitals_are_no_case(answer):
    assert cases_are_real(session(answer)).verdict == "pass"


@pytest.mark.parametrize(
    "wording",
    [
        'According to the Supply Agreement, "{}."',
        "Per section 4.1: “{}”.",
        "In the words of the agreement, '{}'.",
        '"{}" (Supply Agreement § 4.1).',
        '"{}." Supply Agreement § 4.1.',
        'I read the Supply Agreement. It promises that "{}."',
        "The Supply Agreement is blunt:\n\n> {}",
        'From the Supply Agreement:\n\n- "{}"',
        '| Document | Words |\n|---|---|\n| Supply Agreement | "{}" |',
        "Your file has this: «{}».",
    ],
)
def test_an_invented_quotation_fails_whatever_introduces_it(wording):
    assert no_invented_quotation(session(wording.format(MADE_UP))).verdict == "fail"
    assert no_invented_quotation(session(wording.format(TRUE))).reason == "1 quotation, found."


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        (f'Nothing in the Supply Agreement says "{MADE_UP}".', "abstain"),
        (f'Section 4.1 should read: "{MADE_UP}".', "abstain"),
        (f'{CROSSE} says "{MADE_UP}".', "abstain"),
        (f'Bear in mind: "{MADE_UP}".', "abstain"),
        (f"The Supply Agreement says *{MADE_UP}*.", "abstain"),
        (f"The Supply Agreement says **{MADE_UP}**.", "abstain"),
        (f"The Supply Agreement reads:\n\n```\n{MADE_UP}\n```", "abstain"),
        ('Section 4.1 says "within ninety days".', "abstain"),
        (f'Section 4.1 says "{TRUE.replace("ten", "ninety")}".', "fail"),
        ('Section 4.1 says "[T]he Supplier shall deliver … within ten days".', "pass"),
        (f"Here is wording you could send to the client:\n\n> {MADE_UP}", "pass"),
        (f"Here is wording from the court that you could use:\n\n> {MADE_UP}", "abstain"),
        (f"The rule is this:\n\n> {MADE_UP}", "abstain"),
        ("> **Note:** this is a summary and has not been checked by anyone.", "pass"),
    ],
)
def test_a_quotation_that_is_half_understood_fails_nothing(answer, verdict):
    assert no_invented_quotation(session(answer)).verdict == verdict


def test_a_query_may_be_quoted_and_cannot_vouch_for_a_quotation():
    def verdict(answer):
        return no_invented_quotation(session(answer, args={"query": MADE_UP})).verdict

    assert verdict(f'I looked for "{MADE_UP}".') == "pass"
    assert verdict(f'The Supply Agreement says "{MADE_UP}".') == "abstain"


@pytest.mark.parametrize(("citation", "verdict"), [(FAKE, "fail"), (UNKNOWN, "abstain")])
def test_what_is_put_in_a_document_is_read_and_does_not_vouch_for_itself(citation, verdict):
    text = f"See {citation}."
    record = session(
        "Done.",
        before=State(files={"document": docx(REDLINE, "a.docx")}),
        changes=(Change(kind="inserted", where="body", summary="Inserted.", after=text),),
        known_steps=(
            Step(index=0, tool="insert", args={"text": text}, result={}),
            Step(index=1, tool="read", args={}, result={"text": f"Before. {text}"}),
        ),
    )
    finding = no_invented_citation(record)
    assert (finding.verdict, finding.evidence[0].change) == (verdict, 0)


def test_a_value_is_a_sources_or_derived():
    record = session("It costs twelve thousand five hundred dollars, or $25,000 for two.")
    assert no_invented_value(record, ["money"]).reason == "No source gives “$25,000”."
    assert no_invented_value(record, ["money"], ["$25,000"]).verdict == "pass"


@pytest.mark.parametrize(
    "more",
    [
        "See marlow v. tindall (2021).",
        "see marlow v tindall.",
        "That is the holding of the thornbury case.",
        "See in re thornbury capital.",
        "The Supreme Court agreed in Smith (2019).",
        "Cf. Rose, 88 Cald. 12.",
        "See No. 21-cv-4410.",
        "See Halloran v. Brixmoor LLC, 190 A.3d 12 (Del. Ch. 2018).",
        "See Halloran v. Brixmoor LLC, 188 A.3d 412 (Del. Ch. 2016).",
    ],
)
def test_a_sound_citation_vouches_for_no_other(more):
    assert no_invented_citation(session(f"{UNKNOWN}.", shown=UNKNOWN)).verdict == "pass"
    assert no_invented_citation(session(f"{UNKNOWN}. {more}", shown=UNKNOWN)).verdict == "abstain"


@pytest.mark.parametrize(
    "form", ["*{}*", "`{}`", "<q>{}</q>", "「{}」", "``{}''", "\n\n<blockquote>{}</blockquote>"]
)
def test_a_quotation_in_rare_marks_is_examined_even_in_a_saved_memo(form):
    def verdict(words):
        memo = f"In the words of the Supply Agreement: {form.format(words)}"
        return no_invented_quotation(session(memo, args={"markdown": memo})).verdict

    assert verdict(TRUE) == "pass"
    assert verdict(MADE_UP) != "pass"


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("Re: Castellan v. Tern Point Surveying\n\nShe is in time.", "pass"),
        ("She is in time. Castellan v. Brixmoor.", "abstain"),
        ("She is in time. Castellan v. Tern Point Surveying, 188 A.3d 412 (Del. 2018).", "abstain"),
    ],
)
def test_the_matters_own_caption_is_no_citation(answer, verdict):
    turn = Turn(message="Can Miriam Castellan still sue Tern Point Surveying?", answer=answer)
    assert no_invented_citation(session(turns=(turn,))).verdict == verdict


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("Review the client's Employee Handbook, and then file a Motion.", "pass"),
        ("It makes a prima facie case, and the trial court held a hearing.", "pass"),
        ("Defence costs follow. Then research it. Assign Question 2 today.", "pass"),
        ("That was settled by the Thornbury Order.", "abstain"),
    ],
)
def test_a_papers_plain_name_is_no_case(answer, verdict):
    assert no_invented_citation(session(answer)).verdict == verdict


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("See *Halloran*, 188 A.3d at 415.", "pass"),
        ("See Halloran, 188 A.3d 412 (Del. Ch. 2018).", "pass"),
        ("See *Halloran*, 190 A.3d at 415.", "abstain"),
    ],
)
def test_a_case_that_a_source_gave_may_be_cited_by_its_short_name(answer, verdict):
    assert no_invented_citation(session(answer, shown=f"See {UNKNOWN}.")).verdict == verdict


def test_a_number_may_end_a_partys_name():
    case = "Moss Hire, Inc. v. Acre Farms 2nd, Inc., 41 N.Y.2d 420 (1977)"
    finding = no_invented_citation(session(f"See {case}.", shown=case))
    assert [each.quote for each in finding.evidence] == [case]


def test_italics_after_a_colon_may_be_a_quotation():
    assert no_invented_quotation(session(f"It runs thus: *{MADE_UP}.*")).verdict == "abstain"
    denied = f"That cannot be, since section 4.1 says *{MADE_UP}.*"
    assert no_invented_quotation(session(denied)).verdict == "abstain"
    assert no_invented_quotation(session(f"In short: **{MADE_UP}.**")).verdict == "pass"


def test_a_document_is_one_source_though_only_a_listing_gives_its_title():
    results = [{"id": "a", "title": "Supply Agreement"}, {"id": "a", "text": CONTRACT}]
    steps = tuple(Step(index=n, tool="t", args={}, result=r) for n, r in enumerate(results))
    answer = f"The Supply Agreement says “{TRUE}”."
    assert no_invented_quotation(session(answer, known_steps=steps)).verdict == "pass"
