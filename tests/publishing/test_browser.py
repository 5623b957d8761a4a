import pytest
from playwright.sync_api import expect

from kgbuild.publishing import site as publishing
from kgbuild.publishing.site import publish


@pytest.fixture(scope="module")
def page(browser):
    return browser.new_page(viewport={"width": 360, "height": 700})


def test_a_reader_follows_a_thing_to_its_source(page, write_graph, news, host, tmp_path):
    publish(write_graph(news), tmp_path / "kg")
    page.goto(host())
    page.get_by_role("link", name="Norvik").first.click()
    bought = page.locator(".fact", has_text="bought")
    expect(bought.locator("mark.subject")).to_have_text("Norvik")  # after an emoji
    expect(bought.locator("mark.object")).to_have_text("Telda")
    expect(bought).to_have_css("border-top-style", "solid")
    for words, badge in {"never": "Denied", "says": "Reported"}.items():
        expect(page.locator(".fact", has_text=words)).to_have_css("border-top-style", "dashed")
        expect(page.locator(".fact", has_text=words).locator(".badge")).to_have_text(badge)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    bought.get_by_role("link", name="0.txt").click()
    expect(page.locator(":target + .fact")).to_contain_text("bought")


@pytest.mark.parametrize("forwards", [True, False])
def test_statements_and_sentences_lead_to_their_place(
    page, write_graph, news, dumped, host, tmp_path, forwards
):
    base = host(not_found_page=not forwards)
    publish(write_graph(news), tmp_path / "kg", base=base, forwards=forwards)
    found = dumped(tmp_path / "kg")
    iris = [
        t.subject.value for t in found if t.object.value in ("만들#1", "한빛전자는 울산에서 펌프를 만든다.")
    ]
    assert len(iris) == 2
    for iri in iris:
        assert (tmp_path / "kg" / iri.removeprefix(base)).exists() == forwards
        page.goto("about:blank")
        page.goto(iri, wait_until="commit")
        expect(page.locator(":target + .fact, :target + a + .fact")).to_contain_text("한빛전자")


def test_a_shared_page_is_found_on_a_host_that_minds_case(page, write_graph, host, tmp_path, monkeypatch):
    monkeypatch.setattr(publishing, "_ignores_case", lambda site: True)
    base = host(not_found_page=True)
    publish(
        write_graph([("en", "Apple sells apple.", ("Apple", "sells", "apple"))]), tmp_path / "kg", base=base
    )
    page.goto(f"{base}resource/Apple", wait_until="commit")
    expect(page.locator("h1")).to_have_text(["Apple", "apple"])
