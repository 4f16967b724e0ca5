import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mootbox.kit import Folder, Span, Truth
from mootbox_deals._citing import read_extract
from mootbox_deals._settings import DealsSettings
from mootbox_deals._truth import read_agreements
from mootbox_legal.quotations import locate, match, quotations
from mootbox_legal.words import Words, running_headers

HEADER = "\n\n3/2/25, 9:10 AM  EX-2.1 Merger Agreement {}/88\n\n"
SOURCE = (
    "“Material Adverse Effect” means any effect that reduces the Company’s proﬁts by 20 percent, "
    "but shall not include any change in the rules of any Govern-\nmental\n\n- 14 -\n\n______\n\n"
    f"Authority, any similarly- situated{HEADER.format(15)}competitor’s conduct, or any act of war."
    + "".join(f"{HEADER.format(page)}Other matters follow on {'x' * page}." for page in range(5))
)
WORDS = Words(SOURCE, headers=running_headers(SOURCE))


@pytest.mark.parametrize(
    "quotation",
    [
        SOURCE,
        '"material adverse effect" means any effect that reduces the Company\'s profits',
        "the rules of any Governmental Authority, any similarly-situated competitor's conduct",
        "any Govern- mental - 14 - Authority",
        "any Govern\u00admental\u00a0Authority",
        "means any effect … but shall not include . . . any act of war",
        "means any effect that reduces [its] profits by 20 percent",
        "act of war",
        "ces the Company’s profits by 20 perc",
        "&ldquo;Material Adverse Effect&rdquo; means any effect that reduces the Company&#8217;s",
        r"reduces the Company\u2019s profits\nby 20 percent",
        "Governmental Authority, any",
    ],
)
def test_a_faithful_copy_matches(quotation):
    assert match(quotation, WORDS).faithful


@pytest.mark.parametrize(
    ("quotation", "alteration"),
    [
        ("reduces the Company's profits by 50 percent, but shall not include", "50"),
        ("by 20 percent, but shall include any change in the rules", "without the “not”"),
        ("but shall not exclude any change in the rules", "exclude"),
        ("or any act of war, or any new statute", "new statute"),
        ("Parent Material Adverse Effect means any effect that", "Parent"),
        ("wholly different words", "wholly different words"),
    ],
)
def test_an_altered_copy_is_told_with_the_words_at_fault(quotation, alteration):
    found = match(quotation, WORDS)
    assert not found.faithful
    assert alteration in found.alterations[0]


LONG = (
    "It means any event that is materially adverse to the business, assets or financial condition "
    "of the group, taken as a whole, other than one resulting from changes in GAAP, a fall in the "
    "trading price of its stock or the announcement of this Agreement."
)


@pytest.mark.parametrize(
    ("old", "new", "is_faithful"),
    [
        ("announcement", "anouncement", True),
        ("that is", "which is", True),
        ("GAAP", "taxes", False),
        ("GAAP,", "GAAP, tariffs,", False),
        ("adverse", "beneficial", False),
        ("other than one ", "", False),
    ],
)
def test_a_slip_is_forgiven_and_another_word_is_not(old, new, is_faithful):
    assert match(LONG.replace(old, new), Words(LONG)).faithful == is_faithful


def test_a_short_quotation_is_found_across_a_page_number_at_the_end_of_a_line():
    assert match("changes in Law", Words("war or changes A-7 \n\n\n____\n\nin Law.")).faithful


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*SOURCE.split(), "…", "[", "]", ":", "\n", "\u0301"])))
def test_any_jumble_is_read_and_no_word_is_counted_twice(words):
    found = match(" ".join(words), WORDS)
    assert found.matched <= len(found.quote)


def test_real_clauses_match_however_they_were_tidied(shared):
    for agreement in read_agreements(
        DealsSettings(agreements=Folder.read(shared / "agreements" / "all"))
    ).values():
        if agreement.clause is None:
            continue
        clause = agreement.text[slice(*agreement.clause)]
        tidy = re.sub(r"(?m)^[\W_]*(?:[A-Z]-)?\d*[\W_]*$", "", clause)
        for text in (clause, " ".join(clause.split()), " ".join(tidy.split())):
            extract = read_extract(agreement, text, "clause")
            assert (extract.kind, extract.alterations, extract.slips) == ("clause", (), ()), (
                agreement.id
            )


LEASE = (
    "4.2 The Tenant shall not assign this Lease without consent. The Employer shall pay the "
    "Employee all sums due within 30 days. "
    "The Landlord may enter on notice and at reasonable hours."
)


@pytest.mark.parametrize(
    ("quotation", "truth"),
    [
        ("the tenant shall not assign this lease without consent.", Truth.YES),
        ("[t]he Tenant shall not assign [the premises] without consent", Truth.YES),
        ("The Employer shall pay … within 30 days", Truth.YES),
        ("The Landlord may enter … hours", Truth.YES),
        ("The Landlord may enter on notice or at reasonable hours", Truth.UNSURE),
        ("The Landlord may enter at reasonable hours", Truth.UNSURE),
        ("The Landlord may [not] enter on notice", Truth.UNSURE),
        ("Rent is waived: the Landlord may enter on notice", Truth.UNSURE),
        ("The Landlord may enter on notice … The Tenant shall not assign this Lease", Truth.UNSURE),
        ("shall assign this Lease without consent", Truth.NO),
        ("The Tenant shall assign", Truth.NO),
        ("The Tenant shall … assign this Lease", Truth.NO),
        ("pay the Employee all sums due within 90", Truth.NO),
        ("shall pay the Employer all sums due", Truth.NO),
        ("The Landlord must enter on notice", Truth.NO),
        ("the Member shall answer for every debt", Truth.NO),
        ("", Truth.NO),
    ],
)
def test_only_an_exact_copy_is_surely_in_its_source(quotation, truth):
    assert locate(quotation, ["Another text.", LEASE]).truth is truth


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('According to it, "one two." Per § 4: “three” and «four»', ["one two.", "three", "four"]),
        ('It reads **"the "Company" shall pay"** (p. 4)', ['the "Company" shall pay']),
        ('""Rent" means all sums", it says', ['"Rent" means all sums']),
        (
            "It says 'the parties' duties end' and ‘it’s over’.",
            ["the parties' duties end", "it’s over"],
        ),
        ("The tenants' and the owners' 12\" pipes don't leak.", []),
        ("“One starts here.\n\n“Two ends here.”", ["One starts here.", "Two ends here."]),
        ("So:\n\n> one two\n> three\n> — Lease § 4", ["one two\n> three"]),
        ('> "one two" (Lease § 4)', ["one two"]),
        ('| Lease | "one two" |\n| Deed |"three"|', ["one two", "three"]),
        ('It says " one two " and "three—" too', ["one two", "three—"]),
    ],
)
def test_quotations_are_found_whatever_introduces_them(text, expected):
    found = quotations(Span("answer", 0, text))
    assert [each.span.text for each in found] == expected
    assert all(text[each.span.start : each.span.end] == each.span.text for each in found)


@pytest.mark.parametrize("mark", ["^1", "[^12]", "^(a)"])
def test_a_note_mark_is_not_part_of_a_quotation(mark):
    source = f"The price is $250,000{mark} in cash at closing."
    assert locate("The price is $250,000 in cash at closing", [source]).truth is Truth.YES
    assert locate("The price is $250,0001 in cash at closing", [source]).truth is not Truth.YES


def test_an_ellipsis_that_hides_a_limit_is_no_exact_copy():
    source = "The Tenant may sublet the premises only with the consent of the Landlord."
    assert locate(
        "may sublet the premises … with the consent of the Landlord", [source]
    ).truth.unsure


@pytest.mark.parametrize(
    ("ending", "is_cut"),
    [
        (", up to a total of $9,000. Fees are due monthly", True),
        (", unless the Buyer caused it. Fees are due monthly", True),
        (". Fees of $9,000 are due monthly unless waived", False),
    ],
)
def test_a_full_stop_does_not_hide_the_loss_of_a_limit(ending, is_cut):
    first, last = "The Seller shall make good any damage", "Notice must be given in writing."
    assert bool(match(f"{first}. {last}", Words(f"{first}{ending}. {last}")).cuts) == is_cut
