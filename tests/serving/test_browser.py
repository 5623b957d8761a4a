import pytest
from playwright.sync_api import expect


@pytest.fixture
def visit(browser, server):
    """Open a page. A script error, a dialog or a request to another server fails the test."""
    faults, origin = [], str(server.base_url)

    def visit(path, **options):
        page = browser.new_page(base_url=origin, **options)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("console", lambda log: "Security Policy" in log.text and faults.append(log.text))
        page.on("request", lambda request: request.url.startswith(origin) or faults.append(request.url))
        page.goto(path)
        return page

    yield visit
    for context in browser.contexts:
        context.close()
    assert not faults


def test_from_search_to_a_neighbour_and_back_by_keyboard(visit):
    page = visit("/")
    expect(page.locator(".ranking a").first).to_have_text("Hub 1,000")
    page.keyboard.press("/")
    page.keyboard.insert_text("northern")
    expect(page.get_by_role("option")).to_have_text(["Norvik also Northern Pumps 4"])
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Norvik")
    expect(page.locator(".properties dt")).to_have_text(["Also called", "Is a", "Same as"])
    page.locator(".picture").get_by_role("link", name="Bergen", exact=True).press("Enter")
    expect(page.locator("h1")).to_have_text("Bergen")
    expect(page.locator(".picture .incoming")).to_have_text("buy … in Norvik")
    page.go_back()
    expect(page.locator("h1")).to_have_text("Norvik")


def test_what_is_not_asserted_is_apart_and_looks_it(visit):
    page = visit("/kg/resource/Norvik")
    expect(page.locator("#facts .sentence")).to_have_text(["Norvik bought Orsa in Bergen."])
    expect(page.locator("#unasserted .badge")).to_have_text(["Denied", "Possible", "Reported"])
    expect(page.locator(".picture .denied .edge")).to_have_text("not buy")
    expect(page.locator(".picture .denied .node")).to_have_css("border-style", "dashed")


def test_highlights_count_code_points(visit):
    page = visit("/")
    page.fill("#search", "禾公")
    page.get_by_role("option").click()
    expect(page.locator(".sentence mark")).to_have_text(["𠮷田", "创办了", "青禾公司"])


def test_names_stay_text_and_lead_to_their_pages(visit, awkward_names):
    page = visit("/kg/resource/Mira", bypass_csp=True)
    links = page.locator(".claim a.subject").evaluate_all("all => all.map(a => [a.textContent, a.href])")
    assert [name for name, _ in links] == awkward_names
    for name, address in links:
        page.goto(address)
        expect(page.locator("h1")).to_have_text(name)
    for name in awkward_names[:2]:
        page.fill("#search", name)
        expect(page.locator("[role=option] .name")).to_have_text([name])
    for path in ("/kg/resource/Norvik", "/kg/document/d1"):
        page.goto(path)
        expect(page.locator(".properties")).to_contain_text("javascript:alert(1)")
        expect(page.locator("[href^=javascript]")).to_have_count(0)


@pytest.mark.parametrize("width", [320, 800, 1280])
def test_a_hub_stays_legible(visit, width):
    page = visit("/kg/resource/Hub", viewport={"width": width, "height": 800})
    expect(page.locator("figcaption")).to_have_text("The closest 14 of 1,000 neighbours")
    boxes = page.locator(".node, .edge, .centre").evaluate_all(
        "all => all.map(e => e.getBoundingClientRect())"
    )
    assert len(boxes) == 29 and all(box["width"] > 40 for box in boxes)
    for n, a in enumerate(boxes):
        for b in boxes[:n]:
            across = min(a["right"], b["right"]) - max(a["left"], b["left"])
            assert across < 1 or min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]) < 1
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_hub_is_filtered_and_paged_without_scripts(visit):
    page = visit("/kg/resource/Hub", java_script_enabled=False)
    page.get_by_label("Relations").get_by_role("link", name="own").click()
    page.get_by_role("link", name="Next").click()
    expect(page.locator(".pager")).to_contain_text("Page 2 of 17")
    expect(page.locator(".claim").first).to_contain_text("Hub own Plant 61 ")


def test_the_query_box(visit):
    page = visit("/query")
    page.get_by_role("link", name="Denials and reports").click()
    expect(page.locator("h2")).to_have_text("3 rows")
    with page.expect_download() as download:
        page.get_by_role("link", name="csv").click()
    assert len(download.value.path().read_text().splitlines()) == 4
    page.fill("#query", "SELECT * {\n</textarea> }")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("alert")).to_contain_text("error at 2:")
    expect(page.locator("#query")).to_have_value("SELECT * {\n</textarea> }")
    page.fill("#query", "SELECT ?o { resource:Hub ?p ?o FILTER isIRI(?o) }")
    page.get_by_role("button", name="Run").click()
    expect(page.locator("h2")).to_contain_text("1,000 rows The first 500 are shown.")


def test_dark_mode(visit):
    reds = "e => ['backgroundColor', 'color'].map(name => +getComputedStyle(e)[name].match(/\\d+/))"
    paper, ink = visit("/", color_scheme="dark").locator("body").evaluate(reds)
    assert paper < 60 and ink > 200
