"""The pages in Chromium, driven by the keyboard."""

import os
import shutil
from urllib.parse import quote

import pytest

pytestmark = pytest.mark.integration
TAB, ENTER, CONTROL = "\ue004", "\ue007", "\ue009"  # WebDriver's codes for these keys
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)
PAGES = [
    "/",
    "/search?q=water",
    "/process/photosynthesis",
    "/filler/water",
    "/flows",
    "/flows?process=condensation",
    "/recognize?question=ice+turns+to+water",
    "/query",
    "/query?template=evidence",
    "/api",
]


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module")
def chromium(downloads):
    from selenium import webdriver

    browser, driver = shutil.which("chromium"), shutil.which("chromedriver")
    assert browser and driver, "Install Debian's chromium and chromium-driver."
    options = webdriver.ChromeOptions()
    options.binary_location = browser
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in FLAGS.split() + ["--no-sandbox"] * is_root:
        options.add_argument(flag)
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as chromium:
        chromium.implicitly_wait(30)
        yield chromium


@pytest.fixture
def browser(chromium):
    resize(chromium, 1200)
    yield chromium
    assert chromium.get_log("browser") == []  # no script error, refused source or missing file


def resize(browser, width):
    metrics = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)


def find(browser, selector):
    return browser.find_element("css selector", selector)


def press(browser, *keys):
    browser.switch_to.active_element.send_keys(*keys)


@pytest.mark.parametrize("width", [320, 820, 1200])
@pytest.mark.parametrize("path", PAGES)
def test_a_page_fits_the_screen_and_labels_its_fields(browser, starter_server, path, width):
    resize(browser, width)
    browser.get(starter_server.url + path)
    assert browser.execute_script("return document.documentElement.scrollWidth") <= width
    fields = browser.find_elements("css selector", "input, textarea")
    assert all(field.accessible_name for field in fields if field.is_displayed())


def test_the_diagram_runs_from_undergoer_to_result(browser, server):
    browser.get(f"{server.url}/process/evaporation")
    for width, axis, size in ((1200, "x", "width"), (360, "y", "height")):
        resize(browser, width)
        undergoer, enabler, action, result = (
            box.rect for box in browser.find_elements("css selector", ".diagram .box")
        )
        assert undergoer[axis] + undergoer[size] < action[axis]
        assert action[axis] + action[size] < result[axis]
        assert enabler["y"] + enabler["height"] < action["y"]


def test_from_search_to_evidence_by_keyboard(browser, server):
    browser.get(server.url)
    press(browser, "/")
    press(browser, "sunlight")
    assert find(browser, "#filter-status").text.startswith("1 of 4")
    for _ in range(10):
        press(browser, TAB)
        if "Evaporation" in browser.switch_to.active_element.text:
            break
    press(browser, ENTER)
    find(browser, ".diagram .enabler a").send_keys(ENTER)
    assert find(browser, ".fact:target mark.cited").text == "sunlight"


def test_a_link_unfolds_a_less_sure_fact(browser, server):
    browser.get(f"{server.url}/filler/puddle")
    find(browser, ".box a").click()
    assert find(browser, ".rest[open] .fact:target mark").text == "Puddles"


def test_recognition(browser, starter_server):
    browser.get(f"{starter_server.url}/recognize")
    find(browser, "textarea").send_keys("a leaf uses sunlight to make sugar", ENTER)
    assert find(browser, ".guesses h3").text == "Photosynthesis"
    assert find(browser, ".reasons li").is_displayed()


def test_the_editor_runs_a_query_and_saves_its_answer(browser, server, downloads):
    from selenium.webdriver.support.wait import WebDriverWait

    browser.get(f"{server.url}/query")
    find(browser, "textarea").send_keys(CONTROL, ENTER)
    assert find(browser, ".tally strong").text == "4 rows"
    find(browser, ".tally .file").click()
    WebDriverWait(browser, 30).until(lambda _: (downloads / "answer.csv").exists())
    assert "freezing,ice" in (downloads / "answer.csv").read_text("utf-8")


def test_markup_stays_text(browser, server, markup):
    name = quote(markup, safe="")
    for path in ("/", f"/process/a%2Fb%3F%20{name}", f"/filler/{name}", f"/search?q={name}"):
        browser.get(server.url + path)
        assert markup in find(browser, "main").text
        assert browser.execute_script("return document.images.length") == 1  # the logo
