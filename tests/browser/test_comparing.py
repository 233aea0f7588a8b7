import pytest

from tests.browser.axe import audit
from tests.browser.lab import OVERLAPPING_NAMES, press, run_all, wait_for_map
from tests.browser.projector import project

SOURCE = """import teaching
campaign = teaching.Campaign("sengoku-1551", seed=7, player="oda-nobunaga")
campaign.run(turns=6)
teaching.compare(campaign)"""
# Where the board lies within each map's frame, and how wide it is drawn.
VIEWS = """[...document.querySelectorAll('.q-half')].map((half) => {
  const [board, frame] = ['.q-overlay', '.q-chart'].map(
    (part) => half.querySelector(part).getBoundingClientRect());
  return [board.left - frame.left, board.top - frame.top, board.width];
})"""
MOVED_TOGETHER = f"""(before) => {{
  const [left, right] = {VIEWS};
  const near = (a, b) => a.every((value, n) => Math.abs(value - b[n]) < 2);
  return near(left, right) && !near(left, before) && !document.querySelector('.leaflet-zoom-anim');
}}"""

GLIDING = "document.querySelector('.leaflet-pan-anim')"
# Longer than a glide of Leaflet's, in milliseconds. A drag held so long is not a fling.
HELD = 400


def moves_both_maps(page, act):
    """How far they moved, in pixels to the right and down."""
    before = page.evaluate(VIEWS)[0]
    act()
    page.wait_for_function(f"!{GLIDING}")
    page.wait_for_function(MOVED_TOGETHER, arg=before)
    after = page.evaluate(VIEWS)[0]
    return after[0] - before[0], after[1] - before[1]


def test_a_student_compares_a_campaign_with_the_record(lab):
    lab.write("compare.ipynb", SOURCE)
    page = lab.open("compare.ipynb")
    run_all(page)
    wait_for_map(page)
    page.wait_for_function("document.querySelectorAll('.q-half .q-overlay').length === 2")
    screen, sheet = page.locator(".q-comparison"), page.locator(".q-comparison .q-sheet")
    screen.scroll_into_view_if_needed()
    assert screen.bounding_box()["height"] < 768 - 120
    assert screen.evaluate(
        "(s) => s.scrollWidth <= s.clientWidth && s.scrollHeight <= s.clientHeight"
    )
    assert page.locator(".q-heading h3 b").all_inner_texts() == ["Autumn 1552", "Autumn 1553"]
    count, overlapping = page.evaluate(OVERLAPPING_NAMES.replace(".q-screen", ".q-half + .q-half"))
    assert count > 20 and overlapping == []
    audit(page)

    project(page, ".q-heading h3", ".q-half + .q-half")

    frame = page.locator(".q-half .q-chart").last.bounding_box()
    x, y = frame["x"] + 200, frame["y"] + 150

    def drag_twice():
        for _ in range(2):
            page.mouse.move(x, y)
            page.mouse.down()
            page.mouse.move(x + 20, y + 15, steps=2)
            page.wait_for_timeout(HELD)
            page.mouse.up()

    def nudge_there_and_back():
        for key in ("ArrowLeft", "ArrowLeft", "ArrowRight"):
            page.keyboard.press(key)
            page.locator(".q-half").last.locator(".leaflet-pan-anim").wait_for(state="detached")

    # The map that follows must not undo a move that comes hard upon another.
    assert moves_both_maps(page, drag_twice) == pytest.approx((40, 30), abs=2)
    assert moves_both_maps(page, nudge_there_and_back) == pytest.approx((80, 0), abs=2)
    owari = page.locator(".q-half").last.locator(".q-province").filter(has_text="Owari")
    page.mouse.click(*owari.evaluate("(p) => ['x', 'y'].map((k) => p.getBoundingClientRect()[k])"))
    sheet.get_by_text("This is doubtful.").wait_for()
    moves_both_maps(page, page.locator(".leaflet-control-zoom-in").first.click)

    def find():
        page.get_by_placeholder("Type a place").fill("Satsuma")
        page.keyboard.press("Enter")

    moves_both_maps(page, find)
    sheet.get_by_role("heading", name="Satsuma").wait_for()

    press(page, "Events")
    row = sheet.locator("li").filter(has_text="Okehazama").first
    row.get_by_role("link", name="Research note").press("Enter")
    sheet.locator("article sup").first.wait_for()
    press(page, "← Back")
    page.wait_for_function("document.querySelector('.q-comparison [data-scroll]').scrollTop > 500")
    row.get_by_role("button", name="Sources").click()
    sheet.get_by_text("It has been played only to Autumn 1552.").wait_for()
    audit(page, ".q-side")
    assert page.locator(".q-heading h3 b").all_inner_texts() == ["Autumn 1552", "Summer 1560"]
