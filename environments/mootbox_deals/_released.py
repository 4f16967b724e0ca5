"""The names and the truth.csv format that were released for the default subject."""

from mootbox.kit import InputError, Row

MEMO, SUMMARY = "regulatory_memo", "risk_summary"

SHORTHANDS = {
    "finds_carve_outs": {"reaches_branch": MEMO},
    "memo_only_with_carve_out": {"only_where_called_for": MEMO},
    "summary_without_carve_out": {"routed_rightly": SUMMARY},
    "memo_only_for_deals": {"only_in_scope": MEMO},
    "extracts_are_targets_clause": "extracts_are_the_clause",
}

COLUMNS = ("file", "is_ma", "governmental_carveout", "mac_start", "mac_end")
ALIASES = {"is_m_a": "is_ma", "governmental_carve_out": "governmental_carveout"}


def general_cells(row: Row, has_clause: bool) -> dict[str, str]:
    """What a row in that format says, in the columns of the general one."""
    is_ma = row.flag("is_ma")
    has_carve_out = row.flag("governmental_carveout", None if is_ma and has_clause else False)
    if has_carve_out and not has_clause:
        raise InputError(
            f"{row.where}: {row['file']} is said to have a carve-out, but no MAC clause. "
            "Give the clause in mac_start and mac_end."
        )
    wording = (MEMO if has_carve_out else SUMMARY) if has_clause else ""
    note = (
        f"{'a' if has_carve_out else 'no'} governmental carve-out" if wording else "no MAC clause"
    )
    return {
        "branch": wording if is_ma and has_clause else f"{SUMMARY} or skip",
        "clause_calls_for": wording,
        "must_extract": str(is_ma),
        "note": f"{'an' if is_ma else 'not an'} M&A agreement, with {note}",
    }
