import csv
import runpy
from dataclasses import replace
from pathlib import Path

import pytest
import spacy

from spacy_verbpred import Catalogue, InputError, render_clusters, render_report
from spacy_verbpred.cli import app
from spacy_verbpred.cli.annotating import texts
from spacy_verbpred.report import sentences

TEXTS = ["The coach spilled the beans.", "The ship broke the ice on the frozen river.", "Into the pot!", ""]
MARKUP = "</title></script><img src=x onerror=alert(1)> \"'><b>{{ 7 * 7 }} &amp;"


@pytest.fixture
def docs(nlp):
    made = [nlp.make_doc(text) for text in TEXTS]
    made[2]._.script = "cooking pasta"
    return list(nlp.pipe(made))


def test_the_report_shows_all_three_components(visit, docs):
    page = visit(render_report(docs).html)
    first, second, fragment, empty = page.locator("article").all()
    assert first.locator(".words").inner_text() == TEXTS[0]
    roles = [first.locator(f".words .{role}").inner_text() for role in ("subject", "verb", "object")]
    assert roles == ["coach", "spilled", "beans"]
    assert first.locator("mark.figurative").inner_text() == "spilled the beans"
    assert second.locator("figcaption .tag").inner_text() == docs[1]._.idioms[0].label
    assert set(second.locator("svg text").all_text_contents()) == set(docs[1]._.idioms[0].graph())
    assert second.locator("svg line.tie").count() > 3
    assert fragment.locator("ins").first.inner_text() == next(docs[2].sents)._.completions[0].omitted[0]
    assert "empty" in empty.inner_text()
    assert page.locator(".totals dd").all_inner_texts() == [
        "4",
        "17",
        str(sum(len(d._.predicates) for d in docs)),
        "2",
        "1",
    ]
    assert "break the ice" in page.inner_text("#idioms") and docs[0]._.predicates[0].label in page.inner_text(
        "#clusters"
    )


def test_meanings_and_answers(visit, nlp):
    own = nlp.create_pipe("idiom_cohesion")
    own.add_idioms(["spill the beans", "break the ice"], meaning="tell a secret", register="informal", polarity=-1)
    page = visit(render_report([*map(own, nlp.pipe(TEXTS[:2])), nlp("Who broke the window? My brother.")]).html)
    assert page.locator(".meaning").all_inner_texts() == ["“tell a secret” informal, negative"]
    assert page.inner_text(".completions ins") == "My brother broke the window."


def test_more_surprising_words_are_darker(visit, docs):
    strip = visit(render_report(docs[1]).html).locator(".words [style]")
    colours = strip.evaluate_all("words => words.map(word => getComputedStyle(word).borderBottomColor)")
    lightness = [float(colour.removeprefix("oklab(").split()[0]) for colour in colours]
    bits = [token._.context_surprisal for token in docs[1] if token._.context_surprisal is not None]
    ordered = [light for _, light in sorted(zip(bits, lightness, strict=True))]
    assert ordered == sorted(ordered, reverse=True) and ordered[0] > ordered[-1]


def test_searching_and_pointing(visit, docs):
    page = visit(render_report(docs).html)
    page.fill("#search", "Spill the")
    assert page.locator("article:visible").count() == 1 and page.inner_text("#matches") == "1 of 4 texts"
    page.locator(".predicates tr").first.hover()
    assert page.locator(".lit").all_inner_texts() == ["The", "coach", "spilled", "the", "beans"]


def test_a_phone_needs_no_sideways_scrolling(visit, docs, nlp):
    page = visit(render_report([*docs, nlp("x" * 300)]).html)
    page.set_viewport_size({"width": 360, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_command_escapes_everything_and_counts_every_shard(visit, tmp_path, monkeypatch):
    monkeypatch.setattr(texts, "SHARD_CHARACTERS", 1)
    with (tmp_path / "in.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["text", "<i>"], *[[f"He spilled the beans on {MARKUP}", "<img src=y>"]] * 3])
    arguments = ["report", tmp_path / "in.csv", "-o", tmp_path / "out.html", "--title", MARKUP, "--show", 2]
    app(list(map(str, arguments)), standalone_mode=False)
    page = visit((tmp_path / "out.html").read_text("utf-8"))
    assert page.title() == page.inner_text("h1") == MARKUP and page.locator("img, .words b").count() == 0
    shown = "".join(page.locator("article").first.locator("bdi").all_text_contents())
    assert shown == f"He spilled the beans on {MARKUP}" and "<i> <img src=y>" in page.text_content(".caption")
    assert page.inner_text("#idioms .number") == "3" and "first 2 of 3 texts" in page.inner_text("main")


def test_a_notebook_shows_the_page_in_a_frame(visit, docs):
    page = visit("<h1>Notebook</h1>" + render_report(docs, title=MARKUP)._repr_html_())
    frame = page.frame_locator("iframe")
    frame.locator("#search").fill("pot")
    assert frame.locator("h1").inner_text() == MARKUP and page.locator("h1").count() == 1
    assert frame.locator("#matches").inner_text() == "1 of 4 texts"


def test_the_clusters_page_finds_verbs_numbers_and_types(visit):
    catalogue = Catalogue()
    senses = catalogue.senses("beat")
    page = visit(render_clusters(catalogue, search="beat").html)
    assert set(page.locator(".found td:first-child").all_inner_texts()) == {sense.name for sense in senses}
    page.fill("#search", str(senses[0].cluster))
    page.locator("article button").dispatch_event("click")
    members = [sense.name for sense in catalogue.members(senses[0].cluster)]
    assert page.locator("td:first-child").all_inner_texts() == members
    page.fill("#search", "sportsteam")
    assert "sportsteam" in page.locator(".found").first.inner_text()
    page.fill("#search", "")
    page.click("#more")
    assert page.locator("article").count() == 60


def test_the_clusters_page_escapes_a_users_table(visit):
    class Own(Catalogue):
        def members(self, cluster, *, coarse=False):
            return [replace(sense, label=MARKUP) for sense in super().members(cluster)] if cluster == 0 else []

    page = visit(render_clusters(Own(), search=MARKUP).html)
    assert page.input_value("#search") == MARKUP and MARKUP in page.text_content("h2")
    assert page.locator("img").count() == 0


def test_a_long_text_is_cut_and_still_counted(nlp, monkeypatch):
    monkeypatch.setattr(sentences, "TEXT_TOKENS", 8)
    html = render_report(nlp(" ".join([TEXTS[0]] * 5))).html
    assert html.count("<figure") == 1 and "other 22 tokens" in html and '<td class="number">5</td>' in html


def test_what_is_no_annotated_doc_is_refused():
    with pytest.raises(InputError, match="nlp.pipe"):
        render_report(TEXTS)
    with pytest.raises(InputError, match="isn't parsed"):
        render_report(spacy.blank("en")(TEXTS[0]))


def test_the_demo(tmp_path, capsys):
    runpy.run_path(Path(__file__).parents[2] / "scripts" / "demo.py")["main"](tmp_path / "demo.html")
    printed = capsys.readouterr().out
    assert all(
        word in printed for word in ("hire(mayor, auditor)", "figurative", "council blocked", "in.pot", "main actors")
    )
    assert "<svg" in (tmp_path / "demo.html").read_text("utf-8")
