"""The report of a campaign."""

import html
import os
import re
from pathlib import Path

import pytest

import teaching
from teaching.study.against_record import AgainstRecord
from teaching.study.comparison import NO_SCORE
from teaching.study.decisions import decisions_in
from teaching.study.figures import style
from teaching.study.portrait import Portrait
from teaching.study.report import particulars, story
from tests.browser.lab import chromium_path
from tests.saves.make_sample import SAMPLES, sample_path

HOSTILE = "<img src=x onerror=alert(1)> {{ 7*7 }} $\\x{$"


@pytest.fixture
def quickly(monkeypatch):
    """Figures are laid out, but not turned into pixels."""
    monkeypatch.setattr(style, "rendered", lambda *_: b"")


@pytest.fixture
def played(studied_valley):
    campaign = teaching.Campaign(studied_valley, seed=7, player="ada")
    campaign.step("Béa: walk to Keep")
    campaign.step("Ada the Bold: raid Dag")
    campaign.run(turns=19)
    campaign.undo()
    return campaign


def read(path, section=None):
    text = path.read_text(encoding="utf-8").partition("<body>")[2]
    if section:
        text = text.partition(f'<section id="{section}"')[2].partition("</section>")[0]
    text = re.sub(r"</?(?:a|b|i|cite)\b[^>]*>", "", text)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", text)).split())


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def test_a_report_tells_the_campaign_the_record_and_its_sources(played, quickly):
    path = teaching.report(played, "mine")
    assert path == Path("mine.html")
    assert "Played Ada the Bold" in read(path)
    assert "Seed 7 Turns 20 Turns undone 1," in read(path)
    assert "Summer 1300 Raid Dag Ada the Bold raids Dag. Alarm rises" in read(path, "decisions")
    assert "Summer 1300. Ada the Bold raids Dag." in read(path, "chronicle")
    assert "had 4 places at the opening, and 4 in Spring 1305. The record's" in read(path)
    record = read(path, "record")
    assert NO_SCORE in record
    assert "The record's map of the end of 1303. After the war." in record
    assert "The first real divergence The record, Summer 1302 to 1303. It falls." in record
    assert "Attested: [1] p. 2. Two. Note: The ford. never" in record
    assert "19 of 200, rare 4 on time" in record
    assert "The ford was disputed" in read(path, "notes")
    assert "All was burnt" not in read(path)
    sources = read(path, "bibliography")
    assert played.scenario.description.sources["annals"].title in sources
    assert " ".join(played.scenario.caveat.split()) in sources
    assert "Map data: Invented" in sources


def test_events_to_come_are_short_and_cite_nothing(studied_valley, quickly):
    path = teaching.report(teaching.Campaign(studied_valley, player="ada"), "r.html")
    assert "Summer 1302 to 1303. It falls." in read(path, "record").partition("Not yet")[2]
    assert "No turn has been played yet." in read(path)
    assert "Works cited" not in read(path)
    assert "disputed" not in read(path)


def test_an_order_is_followed_through_later_seasons_and_no_further(played):
    walk, raid = decisions_in(played.game.node.line())
    assert [(each.played_in, each.text) for each in walk.followed] == [
        (0, "Béa walks to Ford."),
        (1, "Béa walks to Slope."),
        (2, "Béa walks to Keep."),
    ]
    assert [each.event.key for each in raid.followed] == ["raided", "alarmed", "soured"]


def test_a_long_chronicle_is_cut_evenly(campaign, monkeypatch):
    monkeypatch.setattr(story, "MOST_GREAT_EVENTS", 2)
    monkeypatch.setattr(story, "NOTABLE", 1)
    monkeypatch.setattr(story, "MAJOR", 1)
    campaign.run(turns=8)
    told, left_out = story.chronicle(Portrait(campaign))
    assert [each.date for each in told] == ["Winter 1300", "Winter 1301"]
    assert left_out == 6


def test_the_terms_of_play_are_owned_up_to_after_saving_too(studied_valley):
    campaign = teaching.Campaign(
        studied_valley, chapter="old-age", reading="panic", doctrines={"hill": "stay"}
    )
    for each in (campaign, teaching.open_campaign(campaign.save("c.quriltai"))):
        told = dict(particulars.particulars(each))
        assert (told["Chapter"], told["Reading"]) == ("After Ada", "Raids spread panic")
        assert told["Doctrines"] == "Keep: stay"
        assert told["Played"].startswith("Nobody")
        assert told["Changed numbers"] == "2 set by the reading"
    plain = teaching.Campaign(studied_valley, chapter="old-age")
    assert dict(particulars.particulars(plain))["Changed numbers"] == "None"
    changed = teaching.Campaign("valley", parameters={"alarm.rise_max": 99})
    assert "alarm.rise_max 99" in dict(particulars.particulars(changed))["Changed numbers"]


def test_a_chapter_has_its_question_and_aim(studied_valley, quickly):
    campaign = teaching.Campaign(studied_valley, player="eve", chapter="old-age")
    campaign.step()
    text = read(teaching.report(campaign, "r.html"))
    assert "After Ada Autumn 1335 to Winter 1335" in text
    assert "The question Can Eve hold on? My aim Keep the ford." in text


def test_with_no_record_and_no_player_it_says_so(toy, quickly):
    campaign = teaching.Campaign("valley")
    campaign.run(turns=2)
    text = read(teaching.report(campaign, "r.html"))
    assert "has no record" in text
    assert "My decisions" not in text


def test_two_campaigns_show_the_orders_that_differed(played, quickly):
    other = played.branch(turn=1)
    other.step("Ada the Bold: walk to Mill")
    text = read(teaching.report(played, "r.html", other), "other")
    assert "Summer 1300 Ada the Bold: raid Dag Ada the Bold: walk to Mill" in text
    assert "Béa: walk" not in text


@pytest.mark.filterwarnings("ignore:This was played under other rules")
@pytest.mark.parametrize("scenario", SAMPLES)
def test_the_first_saves_get_a_small_report_with_the_installed_record(scenario, tmp_path, request):
    if scenario != "mongol-1206":  # The largest board is the one to weigh.
        request.getfixturevalue("quickly")
    campaign = teaching.open_campaign(sample_path(scenario, 1))
    installed = teaching.load_scenario(scenario).record()
    assert len(AgainstRecord(campaign).events()) == len(installed) > 0
    path = teaching.report(campaign, tmp_path / "r.html")
    assert path.stat().st_size < 3_000_000
    assert "The record's map of" in read(path, "record")
    assert "The loyalty of my people" in read(path, "course")
    assert "language model" in read(path, "bibliography")
    text = path.read_text(encoding="utf-8")
    anchors = set(re.findall(r' id="([^"]*)"', text))
    assert set(re.findall(r'href="#([^"]*)"', text)) <= anchors
    listed = text.partition('<ol class="bibliography">')[2].partition("</ol>")[0]
    for key, source in Portrait(campaign).description.sources.items():
        if f"<cite>{html.escape(source.title)}</cite>" in listed:
            number = re.search(rf'"source-(\d+)">.*<cite>{re.escape(source.title)}<', listed)[1]
            assert f'href="#source-{number}"' in text or source.title in read(path, "notes"), key


def test_the_same_campaign_gives_the_same_bytes_and_replaces_its_report(campaign):
    first = teaching.report(campaign, "r.html").read_bytes()
    campaign.step()
    assert teaching.report(campaign, "r.html").read_bytes() != first
    again = teaching.Campaign("valley", seed=7, player="ada")
    assert teaching.report(again, "r.html").read_bytes() == first


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("game.quriltai", "must end in .html"),
        ("save.html", "not one of Quriltai's reports"),
        ("edited.html", "edited"),
        ("r.pdf", "print"),
        ("no/r.html", "no folder no"),
        (".", "is a folder"),
        ("x" * 300 + ".html", "cannot be written"),
        (None, "name of a file"),
    ],
)
def test_nothing_else_is_ever_replaced(campaign, quickly, name, cause):
    campaign.save("game.quriltai")
    campaign.save("save.html")
    edit(teaching.report(campaign, "edited.html"), "</main>", "My essay</main>")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    with pytest.raises(teaching.QuriltaiError, match=cause):
        teaching.report(campaign, name)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_read_only_folder_or_a_wrong_argument_is_named(campaign, monkeypatch):
    with pytest.raises(teaching.QuriltaiError, match="open_campaign"):
        teaching.report("game.quriltai", "r.html")
    monkeypatch.setattr(os, "access", lambda *_: False)  # Permissions do not bind the root user.
    with pytest.raises(teaching.QuriltaiError, match="read-only"):
        teaching.report(campaign, "r.html")


def test_in_a_browser_it_asks_for_nothing_shows_its_figures_and_text_stays_text(studied_valley):
    playwright = pytest.importorskip("playwright.sync_api", reason="This needs playwright.")
    if chromium_path() is None:
        pytest.skip("This needs Chromium, and none is on the PATH.")
    edit(studied_valley / "characters.csv", "Ada the Bold", f"Ada {HOSTILE}")
    edit(studied_valley / "polities.csv", "River Folk", f"River {HOSTILE}")
    edit(studied_valley / "record/events.csv", "It falls.", HOSTILE)
    edit(studied_valley / "research/ford.md", "Tolls", f"![a](a.png) <script>1</script> {HOSTILE}")
    campaign = teaching.Campaign(studied_valley, player="ada")
    campaign.step("ada: raid Dag")
    campaign.run(turns=19)
    address = teaching.report(campaign, "r.html", campaign.branch(turn=0)).absolute().as_uri()
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium_path())
        page, asked, complaints = browser.new_page(), [], []
        page.on("request", lambda request: asked.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.goto(address)
        widths = page.evaluate("[...document.images].map(image => image.naturalWidth)")
        text, scripts = page.inner_text("main"), page.locator("script, [onerror]").count()
        page.emulate_media(media="print")
        page.set_viewport_size({"width": 7 * 96, "height": 900})
        overflow = page.evaluate("document.documentElement.scrollWidth - innerWidth")
        browser.close()
    assert [url for url in asked if not url.startswith("data:")] == [address]
    assert (complaints, scripts, overflow) == ([], 0, 0)
    assert widths == [style.WIDTH * style.DOTS_AN_INCH] * 8
    assert f"Ada {HOSTILE} raids Dag." in text
    assert "<script>1</script>" in text
