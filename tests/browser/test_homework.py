import re
from pathlib import Path

import pytest

from teaching.classroom.handin import read_handin
from tests.browser.axe import audit
from tests.browser.lab import (
    KERNEL_IS_READY,
    command,
    end_turn,
    press,
    run_all,
    tab_to,
    wait_for_map,
)
from tests.hosting.site_material import SHORT

expect = pytest.importorskip("playwright.sync_api", reason="Browser tests need playwright.").expect
expect.set_options(timeout=60_000)

CITING = SHORT.replace("words = 3", 'words = 3, cites = ["turn"]')
# The box's own messages never arrive, which is the worst that a slow connection can do.
MUTE_THE_BOX = """(box) => {
  for (const kind of ['input', 'change']) {
    box.closest('.q-page').addEventListener(kind, (event) => {
      if (event.target === box) event.stopPropagation();
    }, true);
  }
}"""
SESSION = "window.jupyterapp.shell.currentWidget.sessionContext"


def test_an_assignment_by_keyboard_outlives_its_kernel_and_has_the_last_keystroke(lab):
    """The export misses what was typed last: the hand-in has the last keystroke."""
    (lab.folder / "short.toml").write_text(CITING, encoding="utf-8")
    lab.write("short.ipynb", "import teaching\nteaching.assignment('short.toml')")
    page = lab.open("short.ipynb")
    keys, box = page.keyboard, page.get_by_label("Your answer to question 1")
    run_all(page)
    page.locator("[data-homework] [data-field=id]").focus()
    audit(page)
    keys.type("S 42")
    keys.press("Tab")
    keys.type("Élodie Ōtomo")
    keys.press("Tab")
    keys.press("ArrowDown")
    expect(page.locator("[value=analyst]")).to_be_checked()
    keys.press("ArrowUp")
    keys.press("Enter")
    expect(page.locator("[data-do='step read']")).to_be_focused()
    audit(page)
    keys.press("Tab")
    keys.press("Enter")
    wait_for_map(page)
    expect(page.get_by_role("button", name="End turn")).to_be_in_viewport(ratio=0.99)
    end_turn(page)

    press(page, "3. Argue")
    expect(box).to_be_visible()
    tab_to(page, "textarea")
    keys.type("He\n<b>waited</b>")
    tab_to(page, "[data-do='pick why turn']")
    keys.press("Enter")
    page.wait_for_selector(".q-picker")
    audit(page, ".q-workbook, .q-taskbar")
    tab_to(page, ".q-picker button")
    keys.press("Enter")
    expect(page.locator(".q-cited li")).to_contain_text("Summer 1560")

    page.evaluate(f"async () => {{ await {SESSION}.restartKernel(); }}")
    box.press("End")
    keys.type(", with no kernel")
    expect(page.locator(".q-unsaved")).to_be_visible()
    page.wait_for_function(KERNEL_IS_READY)
    command(page, "notebook:run-all-cells")
    expect(page.locator(".q-notice")).to_contain_text("has been recovered")
    expect(box).to_have_value("He\n<b>waited</b>, with no kernel")

    def download_after(typed):
        box.press("End")
        keys.type(typed)
        press(page, "Hand in")
        with page.expect_download() as download:
            page.get_by_role("button", name=re.compile("^Download")).click()
        data = Path(download.value.path()).read_bytes()
        assert data == (lab.folder / download.value.suggested_filename).read_bytes()
        return read_handin(data, "The download")

    handin = download_after(" at all")
    audit(page, ".q-workbook")
    assert handin.answers["why"].text == "He\n<b>waited</b>, with no kernel at all"
    assert (handin.student_id, handin.name, handin.intact) == ("S 42", "Élodie Ōtomo", True)
    press(page, "3. Argue")
    box.evaluate(MUTE_THE_BOX)
    assert download_after("!").answers["why"].text.endswith("at all!")
    assert page.locator(".jp-CodeCell").count() == 1
