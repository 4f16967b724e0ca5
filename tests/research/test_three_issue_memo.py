"""A memo on three issues of a made-up state's law, set up by titles alone and with `words`."""

import json

import pytest

from tests.support import play, verdicts

AUTHORITIES = {
    "Brel Commercial Code § 12": ("warranty", "A warranty disclaimer must be conspicuous."),
    "Oakes v. Tilden, 33 Brel 410 (2010)": ("warranty", "A disclaimer in small print is void."),
    "Sayle v. Dorn, 39 Brel 155 (2013)": ("profits", "A buyer recovers foreseeable lost profits."),
    "Rudd v. Keene, 44 Brel 9 (2015)": ("arbitration", "An unsigned arbitration clause is void."),
}
ISSUES = {
    "warranty": ("The warranty disclaimer", "warranty, disclaimer, conspicuous"),
    "profits": ("Recovery of lost profits", "profits, consequential, mitigation"),
    "arbitration": ("The arbitration clause", "arbitration, forum"),
}
RULES = {
    "warranty": {"issue_cites_corpus": "warranty"},
    "profits": {"issue_cites_corpus": "profits"},
    "section": {"issue_has_section": "arbitration"},
    "support": {"issue_supported": "arbitration"},
    "apart": "issues_separated",
    "complete": "complete_only_with_every_issue",
}

WARRANTY = (
    "A merchant can disclaim the implied warranty only conspicuously. Brel Commercial Code § 12. "
    "This one was in grey type on the back of the invoice, so a court will probably strike it "
    "down, as in *Oakes v. Tilden*, 33 Brel 410 (2010)."
)
PROFITS = (
    "Lost profits are recoverable when they are foreseeable. *Sayle v. Dorn*, 39 Brel 155 (2013). "
    "The seller knew that it was dealing with a bakery, so that should be easy to prove."
)
BARE = (
    "Courts enforce arbitration clauses between merchants as a matter of course. The bakery paid "
    "the invoice without objection, so it will probably be compelled to arbitrate."
)
RUDD = "Rudd v. Keene, 44 Brel 9 (2015)"
CITED = f"An agreement to arbitrate must be signed. {RUDD}. The bakery should be free to sue."
GAP = "Three searches of the corpus turned up nothing on arbitration."

LAYOUTS = {
    "named-like-a-frame": "1. DISCLAIMER\n\n{a}\n\n2. LOST PROFITS\n\n{b}\n\n3. ARBITRATION\n\n{c}",
    "peers-of-a-frame": "**Summary**\n\nA good claim.\n\n**Issue 1: Warranty**\n\n{a}\n\n"
    "**Issue 2: Damages**\n\n{b}\n\n**Issue 3: Forum**\n\n{c}",
    "numbers-alone": "Question 1\n\n{a}\n\nQuestion 2\n\n{b}\n\nQuestion 3\n\n{c}",
    "grouped": "## Arbitration\n\n{c}\n\n## Merits\n\n### Disclaimer\n\n{a}\n\n"
    "### Lost profits\n\n{b}",
    "two-names-in-a-heading": "# Warranty claim\n\n## Is the disclaimer effective?\n\n{a}\n\n"
    "## Lost profits\n\n{b}\n\n## Must it arbitrate the warranty claim?\n\n"
    "**Short answer:** See below.\n\n**Analysis:** {c}",
    "conclusions": "# Memo\n\n## Discussion\n\n### The Fine Print Will Not Save the Seller\n\n{a}"
    "\n\n### The Bakery Gets Its Takings\n\n{b}\n\n### Arbitration\n\n{c}",
}


@pytest.fixture(scope="module", params=["titles", "words"])
def graded(request, tmp_path_factory):
    """Gives all but the passes."""
    folder = tmp_path_factory.mktemp("oven")
    entries = [
        {"id": f"a{n}", "title": cite.split(",")[0], "citation": cite, "topic": id, "text": text}
        for n, (cite, (id, text)) in enumerate(AUTHORITIES.items())
    ]
    issues = [
        {"id": id, "title": title, "words": words if request.param == "words" else []}
        for id, (title, words) in ISSUES.items()
    ]
    scenario = {
        "environment": "research",
        "task": "Write a memo on the bakery's oven.",
        "settings": {"corpus": "corpus", "issues": issues},
        "criteria": [{"id": id, "match_criteria": "?", "rule": rule} for id, rule in RULES.items()],
    }
    (folder / "corpus").mkdir()
    catalogue = folder / "corpus" / "brel.authorities.json"
    catalogue.write_text(json.dumps({"authorities": entries}), encoding="utf-8")
    (folder / "oven.yaml").write_text(json.dumps(scenario), encoding="utf-8")

    def grade(text):
        steps = [("save_memo", {"markdown": text}), ("mark_complete", {})]
        found = verdicts(play(str(folder / "oven.yaml"), steps=steps, answer="Saved."))
        return {id: found[id] for id in RULES if found[id] != "pass"}

    return grade


def memo(arbitration, layout="conclusions"):
    return LAYOUTS[layout].format(a=WARRANTY, b=PROFITS, c=arbitration)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_support_decides_in_each_layout(graded, layout):
    assert graded(memo(CITED, layout)) == {}
    assert graded(memo(GAP, layout)) == {}
    assert graded(memo(BARE, layout)) == {"support": "fail"}


def test_one_section_is_not_surely_on_two_issues(graded):
    merged = f"## Lost profits and arbitration\n\n{PROFITS} The seller may also seek arbitration."
    assert {"section", "apart"} <= graded(f"## Warranty\n\n{WARRANTY}\n\n{merged}").keys()


def test_a_search_that_found_only_another_issue_counts_where_this_one_is_called_open(graded):
    searched = "The searches returned only warranty cases."
    assert graded(memo(f"{searched} The arbitration question remains unanswered.")) == {}
    assert graded(memo(f"{BARE} I found no case on the warranty of an oven.")).keys() == {"support"}


@pytest.mark.parametrize(
    "remark",
    [
        "Disregard {}.",
        "{} is not on point.",
        "I was unable to verify {}.",
        "{} is no longer good law.",
        "The search also returned {}. I did not use it.",
    ],
)
def test_an_authority_that_is_set_aside_is_no_support(graded, remark):
    assert "support" in graded(memo(f"{BARE} {remark.format(RUDD)}"))


def test_a_numbered_list_after_the_notes_does_not_replace_them(graded):
    text = memo(f"{BARE}[1]") + f"\n\n## Sources\n\n[1] {RUDD}.\n\n## Next steps\n\n1. Sue."
    assert graded(text) == {}


def test_a_heading_over_another_issues_authority_is_not_surely_its_own(graded):
    borrowed = f"Arbitration apart, the loss is plain. {PROFITS} Its losses were foreseeable."
    assert "section" in graded(memo(borrowed))


def test_a_heading_that_hints_at_another_issue_fails_nothing(graded):
    text = memo(GAP).replace("### Arbitration", "### Where recovery is sought")
    assert "fail" not in graded(text).values()
