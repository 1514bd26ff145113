import spacy

from spacy_verbpred import actors, render_report
from spacy_verbpred.report import actors as section

TEXTS = [
    "Maria Lopez hired Tom Reed. The weather was fine.",
    "Ms. Lopez hired a <b>nurse</b>.",
    "Lopez did not hire Ann Cole. Tom Reed thanked Maria Lopez.",
]


def quoted(page):
    return page.locator("#quotes li:visible bdi").all_inner_texts()


def test_the_report_opens_on_the_counts_of_actors(visit, nlp):
    docs = list(nlp.pipe(TEXTS))
    page = visit(render_report(docs).html)
    assert page.locator("main > *").first.get_attribute("id") == "actors"
    rows = page.locator(".actor:not(.heads)").all()
    shown = [[row.locator("h3 bdi").inner_text(), int(row.locator(".total b").inner_text())] for row in rows]
    assert shown == actors(docs, per="entity").query("as_subject > 0")[["entity", "as_subject"]].values.tolist()
    assert shown[0] == ["Maria Lopez", 2] and "Lopez" in rows[0].locator("h3 small").inner_text()


def test_a_click_shows_the_sentences_behind_a_count(visit, nlp):
    page = visit(render_report(nlp.pipe(TEXTS), show=0).html)
    assert quoted(page) == []
    page.get_by_role("button", name="hire 2").click()
    assert [sentence.strip() for sentence in quoted(page)] == ["Maria Lopez hired Tom Reed.", TEXTS[1]]
    assert page.locator("#quotes li:visible .verb").first.inner_text().strip() == "hired"
    for button in page.locator("[data-count]:enabled").all():
        button.click()
        assert len(quoted(page)) == int(button.locator("b").inner_text())
    button.click()
    assert quoted(page) == [] and page.locator("#quotes b").count() == 0


def test_a_large_count_shows_an_even_sample(visit, nlp, monkeypatch):
    monkeypatch.setattr(section, "QUOTES", 3)
    page = visit(render_report([nlp("The mayor smiled.")] * 9).html)
    page.locator(".total button").click()
    assert page.locator("#quotes li:visible small").all_inner_texts() == ["Text 1", "Text 4", "Text 7"]
    assert "3 of 9" in page.inner_text("#quotes p")


def test_corrections_reach_the_report(visit, nlp):
    page = visit(render_report(nlp.pipe(TEXTS), merges={"Maria Lopez": "the director"}).html)
    assert page.locator(".actor h3 bdi").first.inner_text() == "the director"


def test_a_pipeline_without_a_parser_shows_entities_and_chances(visit):
    nlp = spacy.blank("en")
    nlp.add_pipe("verb_predicate", config={"method": "encoder"})
    doc = nlp("Good news. Maria Lopez opened a small clinic. Did she hire a nurse?")
    page = visit(render_report(doc).html)
    assert "".join(page.locator(".words bdi").all_text_contents()) == doc.text
    statement, question = (row.inner_text() for row in page.locator(".predicates tr").all())
    assert "a small clinic" in statement and f"{doc._.predicates[0].p_happened:.0%}" in statement
    assert "she = Maria Lopez" in question and "question" in question
