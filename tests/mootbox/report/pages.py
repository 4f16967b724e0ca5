"""What the browser tests do on a report's page, and the sessions that they put on it."""

import json

import pypdfium2

from mootbox._session.model import Result
from mootbox.kit import Evidence, Grade, Span
from tests.mootbox.report.runs import result


def texts(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_text_contents()]


def choose(page, criterion):
    page.click(f"[data-verdict='{criterion}'] .verdict-head")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def open_verdict(page):
    """The session's id and the verdict's, once the page has followed its address."""
    page.wait_for_function(
        "() => document.title.startsWith(document.querySelector('h1').innerText)"
    )
    return page.inner_text("h1"), page.inner_text(".verdict-head[aria-expanded=true] .id")


def printed(page):
    with pypdfium2.PdfDocument(page.pdf()) as pdf:
        return " ".join(
            word for each in pdf for word in each.get_textpage().get_text_range().split()
        )


def in_scenario(original, **fields):
    scenario = original.session.scenario.replace(**fields)
    grading = original.grading.model_copy(update={"scenario": scenario})
    return Result(original.session.model_copy(update={"scenario": scenario}), grading)


def citing(answer, *quotes):
    spans = [Evidence.of(Span("answer", answer.index(quote), quote)) for quote in quotes]
    grade = Grade(id="C-003", verdict="fail", by="judge", reason="So.", evidence=tuple(spans))
    return result(answer=answer, criteria=(*result("pp").grading.criteria, grade))


def export(page, path):
    with page.expect_download() as download:
        page.click("text=Export labels")
    download.value.save_as(path)
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
