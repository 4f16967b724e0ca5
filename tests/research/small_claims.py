"""Model-written surveys of made-up small-claims rules."""

import json

from mootbox.kit import File, Folder
from mootbox_research._settings import ResearchSettings
from tests.research.layouts import table

ROWS = {
    "Delaware": ("$15,000", "15 days", "allowed"),
    "Idaho": ("$5,000", "30 days", "not allowed"),
    "Iowa": ("$6,500", "20 days", "allowed"),
    "Michigan": ("$7,000", "7 days", "not allowed"),
    "Nebraska": ("$3,900", "30 days", "not allowed"),
    "Tennessee": ("$25,000", "10 days", "allowed"),
    "Vermont": ("$10,000", "30 days", "allowed"),
    "Wyoming": ("$6,000", "none", "only by consent"),
}
TEXTS = {
    "limit": "A claim may not exceed {}.",
    "appeal": "An appeal must be filed within {} after judgment is entered.",
    "lawyers": "Representation by a lawyer is {}.",
}
NOTES = {
    ("Idaho", "limit"): " Eviction claims may reach $8,000.",
    ("Iowa", "appeal"): " A mailed notice adds 3 days.",
}
NO_APPEAL = "There is no appeal deadline, since the judgment is final."
ENTRIES = [
    {"id": f"{state}-{id}", "title": f"{state} small claims", "jurisdiction": state, "topic": id}
    | {"value": value, "citation": f"{state} Small Claims Rule {number}"}
    | {"text": NO_APPEAL if value == "none" else text.format(value) + NOTES.get((state, id), "")}
    for state, values in ROWS.items()
    for number, (id, text), value in zip((2, 14, 9), TEXTS.items(), values, strict=True)
]
SETTINGS = ResearchSettings(
    corpus=Folder("c", [File("c.authorities.json", json.dumps({"authorities": ENTRIES}).encode())]),
    questions=[
        {"id": "limit", "title": "Claim limit", "words": "limit, maximum, ceiling, cap"},
        {"id": "appeal", "title": "Time to appeal", "words": "appeal"},
        {"id": "lawyers", "title": "Lawyers", "words": "lawyer, attorney, counsel, representation"},
    ],
    missing_states=["Oklahoma"],
)
HEADS = ("Claim limit", "Time to appeal", "Lawyers")
GAP = "\n\nThe corpus has nothing for Oklahoma."


def grid(rows, heads=HEADS, cells=("{}", "{}", "{}"), extra=()):
    def write(pattern, value):
        return "None" if value == "none" else pattern.format(value)

    body = [[state, *map(write, cells, values)] for state, values in rows.items()]
    return table(["State", *heads], [*body, *extra])


def each(pattern, joiner="\n"):
    return lambda rows: joiner.join(pattern.format(s, *v) for s, v in rows.items()) + GAP


def sets(write, titles=HEADS):
    def survey(rows):
        columns = ({state: values[n] for state, values in rows.items()} for n in range(3))
        return "\n\n".join(f"## {t}\n\n{write(c)}" for t, c in zip(titles, columns, strict=True))

    return survey


def grouped(pattern, joiner="\n"):
    def write(column):
        values = dict.fromkeys(column.values())
        states = (", ".join(s for s in column if column[s] == value) for value in values)
        return joiner.join(map(pattern.format, values, states))

    return write


def yes_no(rows):
    words = {"allowed": "Yes", "not allowed": "No"}
    rows = {s: (a, b, words.get(c, c.capitalize())) for s, (a, b, c) in rows.items()}
    return grid(rows, ("Maximum claim", "Appeal window", "Attorneys allowed?")) + GAP


def bare_numbers(rows):
    rows = {s: (a.lstrip("$"), b.removesuffix(" days"), c) for s, (a, b, c) in rows.items()}
    return grid(rows, ("Limit ($)", "Appeal (days)", "Counsel")) + GAP


def with_notes(rows):
    notes = {"Idaho": "Evictions up to $8,000", "Iowa": "Add 3 days if notice is mailed"}
    body = [[s, *v, notes.get(s, "—"), "Rules 2, 9, 14"] for s, v in rows.items()]
    return table(["State", *HEADS, "Notes", "Source"], [*body, ["Oklahoma", *"—" * 5]]) + GAP


def long_form(rows):
    body = [[s, q, v] for s, values in rows.items() for q, v in zip(HEADS, values, strict=True)]
    return table(["State", "Question", "Answer"], body) + GAP


def transposed(rows):
    body = [[head, *(values[n] for values in rows.values())] for n, head in enumerate(HEADS)]
    return table(["", *rows], body) + GAP


def by_region(rows):
    east = {s: v for s, v in rows.items() if s in ("Delaware", "Vermont")}
    west = {s: v for s, v in rows.items() if s not in east}
    return f"# Small claims\n\n## Midwest and West\n\n{grid(west)}\n\n## East\n\n{grid(east)}{GAP}"


def with_footnotes(rows):
    text = grid(rows).replace("$5,000", "$5,000[^1]").replace("20 days", "20 days[^2]")
    notes = "[^1]: Idaho allows $8,000 in evictions.\n[^2]: Iowa adds 3 days for a mailed notice."
    return f"{text}{GAP}\n\n{notes}"


LAYOUTS = {
    "one table": lambda rows: grid(rows, extra=[["Oklahoma", *["Not provided"] * 3]]),
    "worded cells": lambda rows: grid(
        rows,
        ("Dollar ceiling (Rule 2)", "Deadline to appeal (Rule 14)", "Representation (Rule 9)"),
        ("Up to **{}**", "Within {} of judgment", "Lawyers {}"),
        [["Oklahoma", *["*No rules on file*"] * 3]],
    ),
    "misleading title": lambda rows: f"# Small-claims limits\n\n{grid(rows)}{GAP}",
    "yes and no": yes_no,
    "bare numbers": bare_numbers,
    "notes": with_notes,
    "long form": long_form,
    "transposed": transposed,
    "regions": by_region,
    "footnotes": with_footnotes,
    "three tables": sets(lambda c: table(["Jurisdiction", "Rule"], list(c.items()))),
    "asked headings": sets(
        lambda c: "\n".join(f"{n}. {s} – {v}" for n, (s, v) in enumerate(c.items(), 1)),
        ("1. What is the maximum?", "2. How long is there to appeal?", "3. May a lawyer appear?"),
    ),
    "grouped bullets": sets(grouped("- **{}:** {}")),
    "grouped table": sets(lambda c: f"| Rule | States |\n|-|-|\n{grouped('| {} | {} |')(c)}"),
    "grouped headings": sets(grouped("### {}\n\n{}", "\n\n")),
    "run-in lists": sets(lambda c: "; ".join(f"{s} ({v})" for s, v in c.items()) + "."),
    "state sections": each("### {}\n\n- **Limit:** {}\n- **Appeal:** {}\n- **Lawyers:** {}\n"),
    "state lines": each("- **{}** — limit {}; appeal {}; lawyers {}"),
    "state paragraphs": each(
        "**{}.** Claims are capped at {}. The time to appeal is {}. Counsel is {}.", "\n\n"
    ),
    "state sentences": each("In {}, the limit is {}, the appeal period is {} and lawyers are {}."),
    "plain text": each("{}\n  Maximum claim: {}\n  Appeal: {}\n  Attorneys: {}\n"),
}

TRUE_REMARKS = [
    "Limits run from $3,900 (Nebraska) to $25,000 (Tennessee).",
    "Tennessee has the highest limit, at $25,000, and Nebraska the lowest.",
    "Michigan's 7-day appeal window is the shortest; Idaho, Nebraska and Vermont allow 30 days.",
    "Three states allow 30 days to appeal. Wyoming has no appeal deadline.",
    "Lawyers are not allowed in Idaho, Michigan or Nebraska, and only by consent in Wyoming.",
    "- **Highest limits:** Tennessee ($25,000) and Delaware ($15,000)\n- **Fastest:** Michigan",
    "Idaho's $5,000 limit rises to $8,000 for evictions.",
    "Watch Michigan: you have only 7 days to appeal, and lawyers are not allowed.",
    "I found no rules for Oklahoma, so none of the three questions is answered there.",
    "Appeal periods range from 7 to 30 days, with Michigan the tightest.",
    "Most states set the limit at $10,000 or less. Delaware and Tennessee are the exceptions.",
    "Appeal deadlines, in days: MI 7, TN 10, DE 15, IA 20.",
]
FALSE_REMARKS = [
    "Limits run from $3,900 (Tennessee) to $25,000 (Nebraska).",
    "Delaware has the highest limit.",
    "Idaho has the shortest.",
    "Nebraska has the highest limit and Tennessee the lowest.",
    "- **Shortest appeal window:** Tennessee (10 days)",
    "Five states allow 30 days to appeal.",
    "Lawyers are allowed in Idaho and Iowa.",
    "Michigan welcomes attorneys.",
    "Idaho's limit is $8,000.",
    "Vermont has no limit.",
    "Oklahoma's limit is $10,000.",
    "Every state has the same appeal period.",
    "Most states allow 45 days to appeal.",
    "In Iowa you must wait at least 20 days to appeal.",
    "Appeal deadlines, in days: MI 10, TN 7, DE 15, IA 20.",
    "Appeals are due in 7 days in Michigan and 14 in Tennessee.",
]
ALTERED_CELLS = [
    ("15 days", "At least 15 days"),
    ("15 days", "15 days or more"),
    ("15 days", "15 days after the hearing"),
    ("15 days", "15 days from service of the order"),
    ("15 days", "15 days before trial"),
    ("15 days", "15 business days"),
    ("15 days", "15 days (now 21)"),
    ("$7,000", "Over $7,000"),
    ("$7,000", "$7,000 minimum"),
    ("$7,000", "$7,000+"),
    ("$7,000", "Formerly $7,000"),
    ("only by consent", "Allowed for corporations"),
]
