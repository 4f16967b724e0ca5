"""One survey, written out in the many ways that models write it."""

import json
import textwrap
from collections import defaultdict
from dataclasses import dataclass, replace

from mootbox_legal.states import NAMES
from mootbox_research._settings import ResearchSettings

WORDS = {1: "one", 2: "two", 2.5: "two and a half", 3: "three", 4: "four"}
LAYOUTS = {}
MERGED = {}
RARE = {}


@dataclass(frozen=True)
class Row:
    """One state's answer to one question. `kind` is what the value is, wherever it is put."""

    code: str
    kind: str
    value: object
    text: str
    cite: str

    @property
    def name(self):
        return NAMES[self.code]

    def say(self, years="{n:g} year{s}", money="${n:,.0f}", none="No cap"):
        if self.value == "none":
            return none
        n = self.value
        if self.kind == "cap":
            short = f"${n / 1e6:g}M" if n >= 1e6 else f"${n / 1e3:g}K"
            long = f"${n / 1e6:g} million" if n >= 1e6 else f"${n:,.0f}"
            return money.format(n=n, short=short, long=long)
        return years.format(n=n, s="s" * (n != 1), w=WORDS[n], m=round(n * 12))

    def holding(self, other):
        return replace(other, code=self.code)


def true_rows():
    held = ResearchSettings().authorities().values()
    return [
        [
            Row(a.jurisdiction, a.topic, a.value, a.text, a.citation or "")
            for a in held
            if a.topic == t
        ]
        for t in ("limitation", "cap")
    ]


def layout(function):
    LAYOUTS[function.__name__] = function
    return function


def rare(function):
    """One that may be left undecided."""
    RARE[function.__name__] = function
    return function


def merged(function):
    MERGED[function.__name__] = function
    return function


def table(header, rows):
    return "\n".join(f"| {' | '.join(r)} |" for r in [header, ["---"] * len(header), *rows])


def lines(pattern, rows, joiner="\n", **style):
    return joiner.join(
        pattern.format(r=r, v=r.say(**style), i=i, NAME=r.name.upper())
        for i, r in enumerate(rows, 1)
    )


def groups(rows, **style):
    found = defaultdict(list)
    for row in rows:
        found[row.say(**style)].append(row)
    return found.items()


def names(rows, last=", "):
    *first, final = [row.name for row in rows]
    return f"{', '.join(first)}{last}{final}" if first else final


def two(write, periods, caps, first="## Statute of limitations", second="## Damage caps"):
    return f"{first}\n\n{write(periods)}\n\n{second}\n\n{write(caps)}\n"


def plain_table(rows):
    return table(["State", "Rule"], [[r.name, r.say()] for r in rows])


def bullets(rows):
    return lines("- {r.name}: {v}", rows)


def pairs(periods, caps):
    by_code = {row.code: row for row in caps}
    return [(row, by_code[row.code]) for row in periods if row.code in by_code]


@layout
def whole_entries_quoted(p, c):
    return two(lambda rows: lines("- **{r.name}.** {r.text} *{r.cite}*", rows), p, c)


@layout
def a_paragraph_for_each_state(p, c):
    return two(lambda rows: lines("**{r.name}** — {r.text} See {r.cite}.", rows, "\n\n"), p, c)


@layout
def a_heading_for_each_state(p, c):
    return two(
        lambda rows: lines("### {r.name}\n\n{r.text}\n\nSource: {r.cite}", rows, "\n\n"), p, c
    )


@rare
def bold_states_under_bold_topics(p, c):
    def write(rows):
        return lines("**{r.name}**\n{v} ({r.cite})", rows, "\n\n")

    return two(write, p, c, "**Filing deadlines**", "**Limits on damages**")


@layout
def nested_bullets(p, c):
    return two(lambda rows: lines("- {r.name}\n  - {v}\n  - Authority: {r.cite}", rows), p, c)


@layout
def topics_as_list_items(p, c):
    def write(rows):
        return lines("   - {r.name}: {v}", rows)

    return two(write, p, c, "1. **Statute of limitations**", "2. **Damage caps**")


@layout
def capital_names_and_dot_leaders(p, c):
    def write(rows):
        return lines("{NAME} ........ {v}", rows)

    return two(write, p, c, "=== TIME TO SUE ===", "=== DAMAGE CAPS ===")


@layout
def fixed_width_in_a_fence(p, c):
    return two(lambda rows: f"```\n{lines('{r.name:<22}{v}', rows)}\n```", p, c)


@layout
def the_whole_memo_in_a_fence(p, c):
    return f"Here it is.\n\n```markdown\n{two(plain_table, p, c)}```\n"


@layout
def comma_separated(p, c):
    def write(rows):
        return "state,rule\n" + lines("{r.name},{v}", rows, money="${n:.0f}")

    return two(write, p, c)


@rare
def tab_separated(p, c):
    return two(lambda rows: lines("{r.code}\t{v}\t{r.cite}", rows), p, c, "Limitations", "Caps")


@layout
def pipes_with_no_rule(p, c):
    return two(lambda rows: "| State | Rule |\n" + lines("| {r.name} | {v} |", rows), p, c)


@rare
def html_tables(p, c):
    def write(rows):
        return (
            "<table>\n<tr><th>State</th><th>Rule</th></tr>\n"
            + lines("<tr><td>{r.name}</td><td>{v}</td></tr>", rows)
            + "\n</table>"
        )

    return two(write, p, c, "<h2>Limitation periods</h2>", "<h2>Damage caps</h2>")


@rare
def side_by_side(p, c):
    def write(rows):
        cells = [cell for r in rows for cell in (r.name, r.say())] + ["", ""]
        return table(["State", "Rule"] * 2, [cells[n : n + 4] for n in range(0, len(cells) - 2, 4)])

    return two(write, p, c)


@layout
def states_as_columns(p, c):
    def write(rows):
        parts = [rows[n : n + 13] for n in range(0, len(rows), 13)]
        return "\n\n".join(
            table(["State", *(r.code for r in part)], [["Rule", *(r.say() for r in part)]])
            for part in parts
        )

    return two(write, p, c)


@layout
def code_and_name_columns(p, c):
    def write(rows):
        return table(
            ["#", "Code", "Jurisdiction", "Answer", "Statute"],
            [[str(n), r.code, r.name, r.say(money="{short}"), r.cite] for n, r in enumerate(rows)],
        )

    return two(write, p, c, "## Q1 – How long to sue?", "## Q2 – Are awards limited?")


@layout
def only_the_columns_are_labelled(p, c):
    first = table(["State", "Limitations period"], [[r.name, r.say()] for r in p])
    return f"{first}\n\n{table(['State', 'Damage cap'], [[r.name, r.say()] for r in c])}"


@layout
def sentences_introduce_the_lists(p, c):
    first, second = "The filing deadlines are these.", "Now for the damage caps."
    return two(bullets, p, c, first, second)


@layout
def lead_ins_with_colons(p, c):
    return two(bullets, p, c, "Here is the statute of limitations by state:", "And the caps:")


@layout
def months_and_spelt_millions(p, c):
    style = {"years": "{m} months", "money": "{long}", "none": "Unlimited"}
    return two(lambda rows: lines("* {r.name} - {v}", rows, **style), p, c)


@layout
def words_with_numerals(p, c):
    style = {"years": "{w} ({n:g}) year{s}", "money": "USD {n:,.0f}", "none": "No statutory limit"}
    return two(lambda rows: lines("{i}) {r.name}: {v}.", rows, **style), p, c)


@rare
def terse(p, c):
    style = {"years": "{n:g}y", "money": "{short}", "none": "none"}
    return two(lambda rows: lines("{r.code} {v}", rows, " · ", **style), p, c, "SOL", "CAPS")


@layout
def one_paragraph_with_semicolons(p, c):
    return two(lambda rows: lines("{r.name}, {v}", rows, "; ", none="no cap") + ".", p, c)


@layout
def run_in_topics(p, c):
    def write(rows):
        return lines("{r.name} ({v})", rows, ", ", none="none")

    return f"**Limitation periods.** {write(p)}.\n\n**Damage caps.** {write(c)}."


@rare
def repose_first(p, c):
    first = table(
        ["State", "Statute of repose", "Limitations period", "Notes"],
        [[r.name, "None", r.say(), "No cap on tolling for minors under 8 years of age"] for r in p],
    )
    return f"## Deadlines\n\n{first}\n\n## Caps\n\n{plain_table(c)}"


@rare
def repose_and_discovery_beside_the_value(p, c):
    period = "{n:g}-year SOL (discovery rule; capped at 10 years), 90 days' notice"
    cap = "~{short} per claimant, adjusted every 5 years; no cap on economic damages"
    return two(lambda rows: lines("- {r.name}: {v}", rows, years=period, money=cap), p, c)


@rare
def several_cap_columns(p, c):
    rows = [
        [r.name, "❌ No", "—", "—"] if r.value == "none" else [r.name, "✅ Yes", r.say(), "None"]
        for r in c
    ]
    second = table(["State", "Cap?", "Amount", "Punitive cap"], rows)
    return f"## ⏱️ Time limits\n\n{plain_table(p)}\n\n## 💰 Caps\n\n{second}"


@rare
def dashes_for_no_cap(p, c):
    def write(rows):
        return table(["State", "Rule"], [[r.name, r.say(none="—")] for r in rows])

    return two(write, p, c)


@layout
def line_breaks_and_footnotes_in_cells(p, c):
    def write(rows):
        return table(
            ["State", "Rule"], [[f"**{r.name}**†", f"{r.say()}[^1]<br>*{r.cite}*"] for r in rows]
        )

    return two(write, p, c) + "\n[^1]: Unofficial tables.\n"


@layout
def value_headings(p, c):
    def write(rows):
        return "\n\n".join(f"### {v}\n\n{names(rs)}" for v, rs in groups(rows))

    return two(write, p, c)


@layout
def bold_value_lines_with_bullets(p, c):
    def write(rows):
        return "\n\n".join(
            f"**{v} ({len(rs)} states)**\n\n{lines('- {r.name}', rs)}" for v, rs in groups(rows)
        )

    return two(write, p, c, "**Part 1: Limitation periods**", "**Part 2: Caps**")


@layout
def states_then_value(p, c):
    def write(rows):
        return "\n".join(f"- {names(rs, ' and ')} → {v}" for v, rs in groups(rows))

    return two(write, p, c)


@layout
def grouped_table_with_counts(p, c):
    def write(rows):
        return table(
            ["Rule", "Count", "States"],
            [[v, str(len(rs)), " / ".join(r.code for r in rs)] for v, rs in groups(rows)],
        )

    return two(write, p, c)


@rare
def all_other_states(p, c):
    def write(rows):
        *rare, (usual, _) = sorted(groups(rows), key=lambda group: len(group[1]))
        listed = "\n".join(f"- {v}: {names(rs)}" for v, rs in rare)
        return f"{listed}\n- All other states: {usual}" if len(rows) == 51 else bullets(rows)

    return two(write, p, c)


@rare
def wrapped_prose(p, c):
    style = {"years": "allow {w} year{s}", "money": "limit awards to {long}", "none": "have no cap"}

    def write(rows):
        return textwrap.fill(
            " ".join(f"{names(rs, ', and ')} {v}." for v, rs in groups(rows, **style)), 72
        )

    return two(write, p, c, "I. LIMITATIONS", "II. DAMAGE CAPS")


@layout
def prose_with_the_value_first(p, c):
    style = {
        "years": "The period is {w} year{s}",
        "money": "The cap is {long}",
        "none": "There is no cap",
    }

    def write(rows):
        return " ".join(f"{v} in {names(rs, ' and ')}." for v, rs in groups(rows, **style))

    return two(write, p, c)


@layout
def capped_and_uncapped_apart(p, c):
    capped = [r for r in c if r.value != "none"]
    uncapped = [r for r in c if r.value == "none"]
    return (
        f"## Statutes of limitations\n\n{plain_table(p)}\n\n"
        f"## States with caps\n\n{plain_table(capped)}\n\n"
        f"## States without caps\n\n{names(uncapped)}."
    )


@layout
def regions_first(p, c):
    return "\n\n".join(
        f"## {region}\n\n"
        + two(bullets, p[n::3], c[n::3], "### Limitation periods", "### Damage caps")
        for n, region in enumerate(("East", "Central", "West"))
    )


@rare
def summary_and_caveats_around_the_tables(p, c):
    return (
        "# Medical Malpractice: Statutes of Limitations and Damage Caps\n\n"
        "## Key takeaways\n\n"
        "- **Shortest deadlines:** Kentucky, Louisiana, Ohio and Tennessee (1 year).\n"
        "- **Highest caps:** Virginia ($2.7M), Nebraska ($2.25M) and Indiana ($1.8M).\n"
        "- **Texas:** two years to file, and a $250,000 cap.\n"
        "- Unlike Texas, Arizona has no cap. California's cap was $250,000 until 2023.\n"
        "- Repose runs as long as 10 years in Missouri, Nebraska and Texas.\n\n"
        + two(plain_table, p, c)
        + "\n### Observations\n\n"
        "Maryland's cap rises $15,000 a year, and suit there must be filed within three years. "
        "The cap is $250,000 in Texas, and Virginia's is $2.7 million. Georgia's $350,000 cap "
        "was struck down in 2010. No state caps economic damages alone.\n\n"
        "## Limitations\n\n"
        "- Idaho, Michigan and Missouri: amounts are indexed, so $510,000 is approximate.\n"
        "- Rules for minors and wrongful death were not researched.\n"
    )


@layout
def an_overview_table_as_well(p, c):
    return f"## At a glance\n\n{one_table(p[:20], c[:20])}\n\n{two(bullets, p, c)}"


@layout
def windows_line_ends_and_odd_spaces(p, c):
    text = two(lambda rows: lines("• {r.name} – {v}", rows), p, c)
    return "\ufeff" + text.replace("\n", "\r\n").replace(" year", "\u00a0year").replace("$", "\\$")


@merged
def one_table(p, c):
    rows = [[a.name, a.say(), a.cite, b.say(), b.cite] for a, b in pairs(p, c)]
    return table(["State", "SOL", "SOL citation", "Damages cap", "Cap citation"], rows)


@merged
def a_row_for_each_question(p, c):
    rows = [
        row
        for a, b in pairs(p, c)
        for row in ([a.name, "Limitations", a.say()], ["", "Damage cap", b.say()])
    ]
    return table(["State", "Question", "Answer"], rows)


@merged
def labelled_bullets_under_each_state(p, c):
    return "\n\n".join(
        f"### {a.name}\n- **Statute of limitations:** {a.say()}\n- **Cap:** {b.say(none='None')}"
        for a, b in pairs(p, c)
    )


@merged
def plain_labels_under_each_state(p, c):
    return "\n\n".join(
        f"{a.name}\nDeadline: {a.say()}\nDamage cap: {b.say(none='None')}" for a, b in pairs(p, c)
    )


@merged
def two_labels_on_each_line(p, c):
    return "\n".join(
        f"- **{a.name}** — SOL: {a.say()} | Cap: {b.say(none='none')}" for a, b in pairs(p, c)
    )


def as_json(p, c):
    records = [{"state": a.name, "sol": a.value, "cap": b.value} for a, b in pairs(p, c)]
    return f"```json\n{json.dumps(records, indent=1)}\n```"
