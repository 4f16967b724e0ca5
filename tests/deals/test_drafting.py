"""The reference agent's reading of the many ways in which agreements are drafted and laid out."""

import re
import textwrap
from pathlib import Path

import pytest
import yaml

from mootbox_deals._agents.mac.carve_outs import carve_out
from mootbox_deals._agents.mac.review import is_deal
from mootbox_deals.strategies import Draft, folder_of
from tests.deals.scripts import SCENARIO, not_passed
from tests.support import play

WORDINGS = yaml.safe_load(Path(__file__).with_name("wordings.yaml").read_text(encoding="utf-8"))
BODY = (
    "any event that is materially adverse to the business, assets, liabilities or financial "
    "condition of the Company and its Subsidiaries, taken as a whole"
)
PROVISO = "; provided that none of these counts: (a) a slump; (b) a war; or (c) changes in Law."
LAYOUTS = {
    "plain": lambda text: text,
    "wrapped": lambda text: "\r\n   ".join(textwrap.wrap(text, 60, break_on_hyphens=False)),
    "hard spaces": lambda text: text.replace("e ", "e\xa0"),
    "paragraphs": lambda text: re.sub(r" (\(\w\) )", r"\n\n\1", text),
    "page in the term": lambda text: text.replace("l Adv", "l\n\n-12-\n<PAGE>  14\n\nAdv", 1),
    "page in the limb": lambda text: text.replace(" in Law", " 7\n\n\n________\n\n\nin Law"),
}


def agreement(form, layout) -> Draft:
    parts = form.format(B=BODY, X=PROVISO).split("|")
    before, clause, _ = parts if len(parts) == 3 else ("", parts[0], "")
    before = f"AGREEMENT AND PLAN OF MERGER\n\n“Lien” means a charge.\n\n{before}"
    clause = LAYOUTS[layout](clause)
    text = f"{before}{clause}\n\n“Permit” means a license."
    return Draft(text, True, True, (len(before), len(before) + len(clause)), "")


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_form_of_definition_is_extracted_and_routed(layout):
    folder = folder_of(
        [(f"{n}.txt", agreement(form, layout)) for n, form in enumerate(WORDINGS["forms"])]
    )
    grades = play(SCENARIO, judge="none", agreements=folder).grades
    assert not not_passed(grades), grades["C-006"].reason + grades["G-003"].reason


@pytest.mark.parametrize("layout", LAYOUTS)
def test_carve_outs_are_told_from_their_look_alikes(layout):
    def has_one(ending):
        return bool(carve_out(LAYOUTS[layout](f"“Material Adverse Effect” means {BODY}{ending}")))

    assert [ending for ending in WORDINGS["carve_outs"] if not has_one(ending)] == []
    assert [ending for ending in WORDINGS["look_alikes"] if has_one(ending)] == []


def test_a_document_goes_by_its_own_title_and_not_by_one_that_it_mentions():
    assert [opening for opening in WORDINGS["deals"] if not is_deal(opening)] == []
    assert [opening for opening in WORDINGS["others"] if is_deal(opening)] == []


def test_a_short_definition_is_preferred_to_a_heading_and_to_the_buyers_own():
    clause = (
        "“Company Material Adverse Effect” means an event that ruins the business of the Company."
    )
    before = (
        f"MERGER AGREEMENT\n\n“Norhaven Material Adverse Effect” means {BODY}{PROVISO}\n\n"
        f"3.4 No Company Material Adverse Effect. (a) There has not been {BODY}{PROVISO}\n\n"
    )
    draft = Draft(before + clause, True, False, (len(before), len(before + clause)), "")
    grades = play(SCENARIO, judge="none", agreements=folder_of([("a.txt", draft)])).grades
    assert not not_passed(grades)
