"""An experiment in real JupyterLab, with real worker processes."""

import re

import psutil
from playwright.sync_api import expect

from tests.browser.axe import audit
from tests.browser.lab import PATIENCE, press, run_all


def choose(page, name, value):
    """Wait until the kernel has redrawn the form with it."""
    page.select_option(f"[data-choose='set {name}']", value)
    chosen = f"[data-choose='set {name}'] option[value='{value}'][selected]"
    page.wait_for_selector(chosen, state="attached")


def workers(lab):
    family = psutil.Process(lab.server.pid).children(recursive=True)
    return [each for each in family if "LokyProcess" in " ".join(each.cmdline())]


def test_a_student_runs_an_experiment_cancels_it_and_reads_what_there_is(lab):
    lab.write("experiment.ipynb", "import teaching\nteaching.experiment()")
    page = lab.open("experiment.ipynb")
    run_all(page)
    expect(page.locator("[data-do=run]")).to_be_in_viewport(ratio=1, timeout=PATIENCE)
    choose(page, "opening", "sengoku-1551")
    page.locator("[data-do^='ask reading']").nth(1).press("Enter")  # its arm has a long name
    page.wait_for_selector(".q-form .q-prose")
    choose(page, "turns", "4")
    choose(page, "runs", "1000")
    run, runs = (page.locator(s).bounding_box() for s in ("[data-do=run]", "[data-choose$=runs]"))
    assert run["y"] < runs["y"] + runs["height"], "Run stands in one row with the sizes."
    audit(page)
    page.locator("[data-do=run]").press("Enter")

    page.wait_for_selector(".q-verdict")
    expect(page.locator(".q-advance")).to_contain_text(re.compile("of 2,000 campaigns.* left"))
    assert workers(lab)
    page.keyboard.press("Tab")
    expect(page.locator("[data-do=cancel]")).to_be_focused()
    page.keyboard.press("Enter")
    page.wait_for_selector("[data-do=carry-on]")
    assert workers(lab) == []
    kept = int(re.search(r"(\d+) runs of the 1,000 planned", page.inner_text(".q-topic"))[1])
    assert kept >= 5 and f"{kept} runs" in page.inner_text(".q-findings")
    assert page.locator(".q-field path.q-middle").count() == 2
    audit(page)

    press(page, "Run by run")
    expect(page.locator(".q-strip circle")).to_have_count(2 * kept, timeout=PATIENCE)
    audit(page)
    press(page, "Map")
    page.wait_for_selector(".q-mapped path.q-cell", state="attached")
    audit(page)
    assert page.locator(".q-mapped aside").evaluate("(e) => e.scrollWidth <= e.clientWidth")
    frame = page.locator(".q-page").bounding_box()
    for part in (".q-caution", ".q-mapped .q-legend", "[data-do=carry-on]"):
        box = page.locator(part).bounding_box()
        assert box["x"] + box["width"] <= frame["x"] + frame["width"]
        assert box["y"] + box["height"] <= frame["y"] + frame["height"]

    page.set_viewport_size({"width": 1024, "height": 700})
    page.wait_for_function("document.querySelector('.q-page').clientWidth < 800")
    names = page.locator(".q-verdict > :first-child")
    assert names.evaluate_all("(all) => all.map((e) => e.scrollWidth - e.clientWidth)") == (
        [0] * names.count()
    ), "No arm's name is cut short."
    menu = page.locator("[data-choose='view layer']").bounding_box()
    assert menu["y"] + menu["height"] <= page.locator(".q-stage").bounding_box()["y"] + 1
