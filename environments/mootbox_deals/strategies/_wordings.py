"""The parts from which `strategies` drafts agreements. In each table the plainest comes first."""

CARVE_OUTS = {
    "changes in law": "changes in applicable Law or its interpretation",
    "new statutes": "the adoption, amendment or repeal of any statute, rule or regulation",
    "regulatory conditions": "changes in regulatory or legislative conditions generally",
    "government orders": "any order or directive issued by a Governmental Authority",
    "emergency measures": "a quarantine or other measure imposed by a government in an epidemic",
    "law beside GAAP": "any change after the date hereof in GAAP or in Legal Requirements",
    "legislation enacted": "any legislation that is enacted after the date of this Agreement",
    "tariffs": "tariffs or sanctions imposed by any federal agency",
}
"""Exceptions that are governmental carve-outs."""

OTHER_EXCEPTIONS = (
    "general economic conditions",
    "changes in GAAP or other accounting rules",
    "war, sabotage or terrorism",
    "an epidemic, flood or earthquake",
    "the announcement of this Agreement",
    "a failure to meet internal forecasts",
    "movements in interest or exchange rates",
)

EXCLUSIONS = {
    "other than": ", other than one that results from {}.",
    "proviso": "; provided, however, that none of the following shall be taken into account: {}.",
    "own sentence": ". It shall not include any effect of {}.",
    "disregarded": "; but the consequences of {} shall be disregarded.",
    "in no event": ". In no event shall any of the following be deemed such an effect: {}.",
}
"""Ways of attaching the exceptions to the definition."""

DISPROPORTION = (
    " The foregoing exceptions do not apply to the extent that {party} is affected "
    "disproportionately as compared with its competitors."
)

EFFECTS = (
    "any event or change that is materially adverse to the business or finances of {party}",
    "any fact or development that has, alone or with others, a material adverse effect on the "
    "assets, operations or earnings of {party} and its subsidiaries, taken as a whole",
)

INCLUSIONS = (
    ", including one that results from a change in Law or an order of a Governmental Authority",
    ", whether or not it is caused by new legislation or by government action",
)
"""Governmental risk that is expressly counted, which is the reverse of a carve-out."""

FORCE_MAJEURE = (
    "Neither party is liable for a delay that results from changes in Law or from any order of a "
    "Governmental Authority."
)

DEALS = {
    "AGREEMENT AND PLAN OF MERGER": (
        "Merger Sub shall merge with and into the Company, and each share of the Company shall be "
        "converted into the right to receive $24.00 in cash."
    ),
    "STOCK PURCHASE AGREEMENT": (
        "Parent shall buy all of the outstanding shares of the Company for $80,000,000."
    ),
    "ASSET PURCHASE AGREEMENT": (
        "Parent shall buy, and the Company shall sell, all of the assets of its business for "
        "$15,000,000."
    ),
}
OTHER_CONTRACTS = {
    "CREDIT AGREEMENT": (
        "Parent shall lend the Company up to $30,000,000, repayable in five years. The Company "
        "shall not enter into a merger while any loan is outstanding."
    ),
    "SUPPLY AGREEMENT": (
        "The Company shall supply Parent's requirements of resin for three years at the prices in "
        "the schedule."
    ),
}
"""Each kind of document by its title, with the covenant that makes it what it is."""

PARTIES = (
    ("Norhaven Industries", "Quillfeather Instruments"),
    ("Ostrander Health", "Pellworth Diagnostics"),
    ("Vantreece Logistics", "Oakhollow Freight"),
    ("Sablewood Energy", "Windlass Renewables"),
)

FILE_NAMES = (
    "regulatory-carve-out",
    "no-regulatory-issues",
    "government-approval-merger",
    "credit-facility",
    "Merger Agreement (signed)",
    "risk-summary-only",
    "needs_regulatory_memo",
    "skip-not-a-deal",
)
