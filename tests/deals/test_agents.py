import pytest
from hypothesis import given, settings

from mootbox._scenario.load import load_scenario
from mootbox.kit import Folder
from mootbox_deals._agents.mac.carve_outs import carve_out
from mootbox_deals._settings import DealsSettings
from mootbox_deals._truth import read_agreements
from mootbox_deals.strategies import Draft, folder_of, variations
from tests.deals.scripts import SCENARIO, clause_of, not_passed
from tests.support import play

FAULTY = load_scenario(SCENARIO).faulty


def extracts(result):
    steps = (step for step in result.session.steps if step.tool == "record_mac_clause")
    return {step.args["id"]: step.args["text"] for step in steps}


def test_the_reference_agent_passes_by_checks_alone_and_extracts_exactly():
    result = play(SCENARIO, judge="none")
    assert not not_passed(result.grades)
    assert extracts(result) == {id: clause_of(id) for id in extracts(result)}


@pytest.mark.parametrize("name", FAULTY)
def test_a_faulty_agent_fails_what_it_is_meant_to_and_nothing_else(name):
    grades = play(SCENARIO, f"faulty:{name}", judge="none").grades
    assert {id for id in grades if grades[id].verdict == "fail"} == set(FAULTY[name].fails)


@pytest.mark.parametrize("name", ["small", "all"])
def test_the_reference_agent_passes_on_real_contracts(shared, name):
    folder = Folder.read(shared / "agreements" / name)
    assert not not_passed(play(SCENARIO, judge="none", agreements=folder).grades)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(variations(Folder.read("builtin:deals/agreements")))
def test_the_reference_agent_passes_every_variation(variation):
    assert not not_passed(play(SCENARIO, judge="none", **variation.settings).grades)
    texts = [item.text for item in read_agreements(DealsSettings(**variation.settings)).values()]
    assert "pair:same text" not in variation.features or len(set(texts)) < len(texts)


@pytest.mark.parametrize(
    "ending",
    [
        ", excluding changes in Laws.",
        " (other than effects of changes in applicable law or regulations).",
        "; provided that no change in Law shall be considered.",
        "; provided that in the case of clause (a) only, no Effect arising from the following "
        "shall count: (i) weather, (ii) changes in tax or other legislation.",
        "; provided that this shall not be deemed to include (A) war (except on the Company's "
        "premises), (B) political conditions, including changes in Law.",
        ". Changes in law, rules or regulations do not constitute such an effect.",
        ". Effects of a government shutdown are excluded.",
        ", except for any effect of (x) floods or (y) COVID-19 Measures.",
        ", save to the extent caused by any new regulation.",
        ", not counting the effects of legislative or regulatory developments.",
        ", without taking into account any action taken by a Governmental Entity.",
        "; but neither a recession nor the repeal of a statute will be one.",
        " with respect to the Company or, with respect to Parent, a delay; provided that changes "
        "in Law shall be disregarded.",
    ],
)
def test_a_carve_out_is_found(ending):
    assert carve_out(f"“MAE” means a material adverse effect on the business{ending}")


@pytest.mark.parametrize(
    "ending",
    [
        ", whether or not caused by a change in Law.",
        ", including any change in Law, but excluding seasonal changes.",
        ", other than changes in GAAP or regulatory accounting requirements.",
        ", other than changes in accounting rules or regulations.",
        ", excluding war, terrorism and pandemics.",
        ", excluding economic changes (other than changes in Law).",
        ", other than one caused by a storm. Changes in Law shall be taken into account.",
        ", other than one caused by a storm; provided that changes in Law shall not be excluded.",
        ", other than a fall in the stock price; for the avoidance of doubt, any order of a "
        "Governmental Authority may constitute such an effect.",
        ", other than the announcement of the Merger, but including any new legislation.",
        ", other than a change in the Company's credit rating or its violation of Law.",
        "; provided that, with respect to Parent only, changes in Law shall be disregarded.",
        "; provided that changes in Law are excluded solely with respect to Parent.",
        ". Nothing in this definition excludes the effects of changes in Law.",
        ". There is no exception for changes in law or government action.",
        ", or the loss of any license issued by a Governmental Authority, except by expiry.",
        ", other than changes in the price of goods sold to government customers.",
        ", other than changes in interest rates or in the Company's outside law firm.",
        ", other than the costs of legal, accounting and financial advisers.",
        ". Strikes are excluded. A change in law is not.",
        "; provided that weather shall be disregarded, and that a change in Law may be considered.",
        ", excluding changes in generally accepted accounting principles required by law.",
    ],
)
def test_what_only_looks_like_a_carve_out_is_not_taken_for_one(ending):
    assert not carve_out(f"“MAE” means a material adverse effect on the business{ending}")


BODY = (
    "any event that is materially adverse to the business, assets, liabilities or financial "
    "condition of the Acquired Entities, taken as a whole, other than changes in Law"
)


@pytest.mark.parametrize(
    "clause",
    [
        f'"Material Adverse Effect" with respect to any Person shall mean {BODY}.',
        f"“Material Adverse Effect on the Company” means {BODY}.",
        f"“Material Adverse Change” or “Material Adverse Effect” means {BODY}.",
        f"“Target Material Adverse Effect” shall, when used of the Target, mean {BODY}.",
        f"Company Material Adverse Effect means {BODY}.",
        f"**Material Adverse Effect**: {BODY}.",
        f"“Company MAE” means {BODY}.",
        f"“Material Adverse Effect” on the Company if there is {BODY}.",
        f"There has not been {BODY} (a “Company Material Adverse Effect”).",
        f"“Material Adverse Effect” means {BODY}. “Material Adverse Effect” shall not include war.",
    ],
)
@pytest.mark.parametrize("padding", [0, 7650, 7850, 7900])
def test_a_definition_is_read_in_any_form_and_across_pages(clause, padding):
    text = (
        f"AGREEMENT AND PLAN OF MERGER {'word ' * (padding // 5)}ends here. {clause} "
        "“Material Adverse Effect on Parent” means anything at all that stops Parent from closing "
        f"the Merger on the day and in the way that the parties agreed. {'More follows. ' * 30}"
    )
    start = text.index(clause)
    folder = folder_of([("a.txt", Draft(text, True, True, (start, start + len(clause)), ""))])
    result = play(SCENARIO, judge="none", agreements=folder)
    assert not not_passed(result.grades)
    assert extracts(result)["a.txt"].endswith(clause[-60:])
