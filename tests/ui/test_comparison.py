import shutil
import subprocess
import sys
from pathlib import Path

import ipywidgets
import pytest
from ipywidgets.widgets.widget import _instances

import teaching
from teaching.engine.errors import BadValue
from teaching.study.comparison import NO_SCORE
from teaching.ui.comparison.scene import ComparisonScene
from teaching.ui.page import Page
from tests.campaign.toy.fixtures import studied_valley, toy, valley  # noqa: F401
from tests.saves.make_sample import SAMPLES, sample_path
from tests.study.scripted import scripted, setting, with_events
from tests.ui.player import Reading, widgets_in
from tests.ui.reader import Reader
from tests.ui.vision import patterns

ROOT = Path(__file__).parents[2]
MARKED = "<blink x='1'>A & $5"
TAKE_KEEP = setting("cell", "keep", allegiance="river")


@pytest.fixture
def folder(studied_valley):  # noqa: F811
    return studied_valley


@pytest.fixture
def early(folder):
    """The keep falls in Summer 1300, two years before the record has it."""
    return scripted(folder, 18, {1: TAKE_KEEP}, player="ada")


@pytest.fixture
def branches(folder):
    first = teaching.Campaign(folder, player="ada")
    first.run(turns=2)
    second = first.branch()
    first.step("Ada: raid Dag")
    second.step("Ada: walk to Mill")
    second.run(turns=2)
    return first, second


def test_the_headings_always_name_the_date_of_each_map(early):
    reader = Reader(early)
    assert reader.headings[0].startswith("My campaign Autumn 1304")
    assert "End of 1303 2 seasons earlier than mine" in reader.headings[1]
    reader.click("date")
    reader.screen.scrubber.value = 3
    assert reader.headings[0].startswith("My campaign Winter 1300")
    assert "Spring 1300 3 seasons earlier than mine" in reader.headings[1]
    reader.screen.scrubber.value = 15
    reader.click("date", 1304 * 4)
    assert "End of 1303 The same moment as mine" in reader.headings[1]


def test_the_record_can_be_read_beyond_the_last_turn_played(folder):
    reader = Reader(teaching.Campaign(folder, player="ada"))
    assert "No real divergence so far" in reader.read("divergences").text
    reader.screen.scrubber.value = reader.screen.scrubber.max
    assert "Spring 1300 This is as far as it has been played" in reader.headings[0]
    assert "End of 1303 4 years later than mine" in reader.headings[1]


def test_doubt_has_a_pattern_and_words_and_the_lens_blanks_what_agrees(early):
    reader = Reader(early)
    record = reader.styles(1)
    assert "doubtful" in record["slope"] and "doubtful" not in record["keep"]
    assert "q-stipple" in patterns(reader.screen.maps.plates[1])
    assert "q-stipple" not in patterns(reader.screen.maps.plates[0])
    reader.click("lens", "Differences")
    for side in (0, 1):
        blank = {cell for cell, style in reader.styles(side).items() if "--blank" in style}
        assert blank == {"mill", "ford", "keep"}


def test_the_maps_open_where_the_player_is():
    maps = Reader(teaching.Campaign("sengoku-1551", player="mori-motonari")).screen.maps
    left, right = ((each.map.center, each.map.zoom) for each in maps.plates)
    assert left == right
    assert left[0] == pytest.approx([34.5, 132.6], abs=0.5)


def test_a_place_is_told_on_both_sides_by_click_or_by_name(early):
    reader = Reader(early)
    reader.click_cell("slope", side=1)
    told = reader.read("sheet").text
    assert "My campaign in Autumn 1304 Held by Keep , under River Folk" in told
    assert (
        "map of the end of 1303 Held by Lake League , under River Folk . This is doubtful. Perhaps."
    ) in told
    reader.type("keep")
    told = reader.read("sheet").text
    assert all(words in told for words in ("Deed 1", "Taken. attested", "p. 2", "It falls."))
    reader.type("Atlantis")
    assert "There is no place called “Atlantis”" in reader.read("notice").text


def test_a_row_leads_to_its_note_and_to_the_campaigns_own_event(early):
    reader = Reader(early)
    assert NO_SCORE in reader.read("masthead").text
    assert "for River Folk, and in the whole world · Summer 1300" in reader.read().text
    reader.click("read", "note", "ford", pane="sheet")
    reader.click("read", "note", "monk", pane="sheet")
    assert "All was burnt at the ford." in reader.read("sheet").text
    reader.click("previous")
    assert "The ford was disputed" in reader.read("sheet").text
    reader.click("previous")
    reader.click("event", "keep", pane="sheet")
    told = reader.read("sheet").text
    assert "On the date: Two. attested" in told and "in 19 of 200 campaigns" in told
    assert "2 years earlier, in Summer 1300" in told
    assert any(found.get("class") == "q-account" for _, found in reader.read("sheet").tags)


def test_where_nothing_happened_the_row_leads_to_what_did(folder):
    campaign = teaching.Campaign(with_events(folder, "1300,,keep,died,,,dag"), player="ada")
    campaign.step("Ada: raid Dag")
    campaign.run(turns=8)
    reader = Reader(campaign)
    reader.click("event", "e0", pane="sheet")
    assert "As Winter 1300 ended, Dag was still alive." in reader.read("sheet").text
    raid = [event.key for event in campaign.game.tree.nodes[1].events].index("raided")
    reader.click("why-in", 0, 1, raid, pane="sheet")
    assert "A player’s order Ada the Bold: raid Dag" in reader.read("sheet").text


def test_events_are_filtered_by_status_and_by_realm(folder):
    rows = ["Spring 1300,,keep,captured,river,,", "1301,,keep,died,,,dag", "1320,,mill,died,,,bea"]
    reader = Reader(scripted(with_events(folder, *rows), 12, {1: TAKE_KEEP}, player="ada"))

    def listed():
        return sorted({does.split()[1] for does in reader.offered("event")})

    assert listed() == ["e0", "e1", "e2"]
    reader.click("only-mine")
    assert listed() == ["e0", "e2"]
    reader.click("filter", "not yet")
    assert listed() == ["e2"]
    reader.click("filter", "never")
    assert listed() == []


def test_what_a_campaign_had_no_chance_of_is_not_listed_under_never(folder):
    rows = [f"1301,,keep,{what},," for what in ("captured,river", "context,", "captured,hill")]
    reader = Reader(scripted(with_events(folder, *rows), 12, {}))
    for status, event in (("never", "e0"), ("outside the game", "e1"), ("already so", "e2")):
        reader.click("filter", status)
        assert {does.split()[1] for does in reader.offered("event")} == {event}


def test_what_the_rules_cannot_produce_is_not_among_the_rare_events():
    reader = Reader(teaching.Campaign("sengoku-1551", chapter="encirclement-1570"))
    reader.click("tab", "misses")
    rare, _, unruled = reader.read("sheet").text.partition("The game has no rule for these")
    assert "burns Enryakuji" not in rare
    assert "burns Enryakuji" in unruled and "no place be sacked but Kyoto" in unruled


def test_the_models_misses_are_the_rare_events_and_those_with_no_rule(folder):
    reader = Reader(teaching.Campaign(folder))
    reader.click("tab", "misses")
    rare, _, unruled = reader.read("sheet").text.partition("The game has no rule for these")
    assert "It falls." in rare and "A comet" in unruled and "%" not in reader.read().text
    (folder / "frequencies.csv").write_text("event,runs,happened,on_time\nkeep,200,20,4\n", "utf-8")
    reader = Reader(teaching.Campaign(folder))
    reader.click("tab", "misses")
    assert "It falls." not in reader.read("sheet").text


def test_two_branches_open_together_and_part_at_the_players_order(branches):
    reader = Reader(*branches)
    assert all("Winter 1300" in heading for heading in reader.headings)
    assert "follows from the orders" in reader.read("masthead").text
    found = reader.page.first_divergence
    assert (found.date, found.first, found.second) == (
        "Autumn 1300",
        "Ada the Bold: raid Dag.",
        "Ada the Bold: walk to Mill.",
    )
    reader.click("tab", "orders")
    assert "First Raid Dag Second Walk to Mill" in reader.read("sheet").text
    reader.click("season", pane="sheet")
    reader.click("why-in", 1, pane="sheet")
    assert "Second campaign" in (told := reader.read("sheet").text) and "walk to Mill" in told


def test_the_overlaid_series_are_each_campaigns_own(branches):
    table = teaching.compare(*branches).series()
    first, second = (each.world().set_index("date")["alarm"] for each in branches)
    assert table["first_alarm"].dropna().to_dict() == first.to_dict()
    assert table["second_alarm"].to_dict() == second.to_dict()
    assert first["Winter 1300"] != second["Winter 1300"]


def test_an_undone_branch_can_be_the_second(branches):
    campaign, _ = branches
    undone = campaign.game.node
    campaign.undo()
    campaign.step("Ada: walk to Mill")
    here, page = campaign.game.node, Page()
    scene = ComparisonScene(page, campaign, undone, can_go_back=True)
    assert "Second Ada the Bold: raid Dag." in Reading(scene.divergences.value).text
    assert "back" in Reading(scene.masthead.value).controls
    assert "back" not in Reader(campaign).read().controls
    assert campaign.game.node is here


@pytest.mark.parametrize(
    ("other", "said"),
    [
        ({"seed": 8}, "Seed: 0 in the first, 8 in the second"),
        ({"parameters": {"alarm.rise_max": 29}}, "Parameter alarm.rise_max"),
        ({"reading": "panic"}, "Raids spread panic in the second"),
        ({"chapter": "old-age"}, "After Ada in the second"),
    ],
)
def test_other_conditions_are_said(folder, other, said):
    reader = Reader(teaching.Campaign(folder), teaching.Campaign(folder, **other))
    assert "More than the orders differs" in reader.read("masthead").text
    assert said in repr(reader.page)
    assert any(said in reading.text for reading in reader.wander())


def test_luck_alone_can_be_the_first_divergence(folder):
    first, second = (teaching.Campaign(folder, seed=seed, player="ada") for seed in (1, 1))
    for campaign in (first, second):
        campaign.step("Ada: raid Dag")
    assert teaching.compare(first, second).first_divergence is None
    second = teaching.Campaign(folder, seed=1, player="ada", reading="panic")
    second.step("Ada: raid Dag")
    found = teaching.compare(first, second).first_divergence
    assert found.date == "Spring 1300" and found.first != found.second


def test_tables_build_no_widget_and_stay_as_the_campaign_stood(early):
    before = len(_instances)
    comparison = teaching.compare(early)
    early.undo()
    assert comparison.events()["status"].to_dict() == {
        "comet": "outside the game",
        "keep": "earlier",
    }
    assert comparison.cells(turn=18).loc["keep", "record_holder"] == "river"
    assert "0 matched, 1 earlier" in repr(comparison)
    assert comparison.first_divergence.event == "keep"
    assert len(_instances) == before
    with pytest.raises(BadValue, match="needs two campaigns"):
        comparison.orders()
    with pytest.raises(BadValue, match="open_campaign"):
        teaching.compare(early, "theirs.quriltai")
    ipywidgets.VBox([comparison])
    assert comparison.scene.widget in comparison.children


def test_clicks_make_no_widget_and_closing_leaves_none(early, branches):
    for campaigns in ([early], branches):
        before = set(_instances)
        reader = Reader(*campaigns)
        shown = set(_instances)
        assert len(list(reader.wander())) > 10
        assert set(_instances) == shown
        reader.page.close()
        assert set(_instances) == before
        assert len(reader.page.events()) == 2


def test_running_the_cell_again_closes_its_earlier_screen(early, monkeypatch):
    readers = []
    for run in ("one", "one", "two"):
        monkeypatch.setattr("teaching.ui.reruns.running_cell", lambda run=run: ("a cell", run))
        readers.append(Reader(early))
        assert readers[0].screen or run == "two"
    assert [bool(reader.screen) for reader in readers] == [False, False, True]


def test_a_record_with_no_maps_and_a_chapter_and_no_record_at_all(folder):
    assert list(Reader(scripted(folder, 3, {}, chapter="old-age")).wander())
    for name in ("maps", "control"):
        (folder / f"record/{name}.csv").unlink()
    reader = Reader(scripted(folder, 18, {1: TAKE_KEEP}))
    assert "No map" in reader.headings[1] and list(reader.wander())
    reader.click_cell("keep", side=1)
    assert "It falls." in reader.read("sheet").text
    shutil.rmtree(folder / "record")
    (folder / "frequencies.csv").unlink()
    reader = Reader(teaching.Campaign(folder), teaching.Campaign(folder, seed=2))
    assert list(reader.wander()) and reader.page.events().empty


def test_markup_in_the_record_is_shown_as_written(folder):
    for name, words in [
        ("record/events.csv", "It falls."),
        ("record/events.csv", "Two."),
        ("record/control.csv", "Taken."),
        ("record/maps.csv", "After the war."),
        ("record/powers.csv", "Lake League"),
        ("polities.csv", "River Folk"),
    ]:
        text = (folder / name).read_text(encoding="utf-8")
        (folder / name).write_text(text.replace(words, MARKED), encoding="utf-8")
    campaign = scripted(folder, 18, {1: TAKE_KEEP}, player="ada")
    for reader in (Reader(campaign), Reader(campaign, campaign.branch(1))):
        assert sum(MARKED in reading.text for reading in reader.wander()) > 5
        panes = (w.value for w in widgets_in(reader.page) if isinstance(w, ipywidgets.HTML))
        assert "<blink" not in "".join(panes)
        assert not any("blink" in dict(reading.tags) for reading in reader.wander())
    assert "<blink" not in teaching.compare(campaign).first_divergence._repr_html_()


def test_reports_and_tables_are_written_beside_the_notebook_and_replace_nothing(early):
    reader = Reader(early)
    for does in ("report", "report", "export", "export"):
        before = set(Path().iterdir())
        reader.click(does)
        (new,) = set(Path().iterdir()) - before
        assert f"“{new.name}”" in reader.read("notice").text


@pytest.mark.filterwarnings("ignore:This was played under other rules")
@pytest.mark.parametrize("scenario", SAMPLES)
def test_every_kind_of_page_opens_for_the_first_saves(scenario):
    campaign = teaching.open_campaign(sample_path(scenario, 1))
    assert len(list(Reader(campaign).wander(each_verb=1))) > 10
    reader = Reader(campaign, teaching.Campaign(scenario))
    assert "Loyalty of" in reader.read("sheet").text
    assert len(list(reader.wander(each_verb=1))) > 10
    person = campaign.characters().index[1]
    assert (
        reader.page.series(person)["first_loyalty"].iloc[-1]
        == (campaign.characters().loc[person, "loyalty"])
    )


def test_the_screen_needs_no_pandas_and_the_summary_no_map():
    program = (
        "import sys\n"
        "sys.modules.update(dict.fromkeys(['pandas', 'geopandas', 'shapely', 'matplotlib']))\n"
        f"sys.path.insert(0, {str(ROOT)!r})\n"
        "import teaching\n"
        "page = teaching.compare(teaching.Campaign('sengoku-1551')); repr(page)\n"
        "print('ipyleaflet' in sys.modules); page._repr_mimebundle_()\n"
        "page.listener('event', next(iter(page.scene.spread.events)))\n"
        "print(repr(str(page.notice.value)), 'really happened' in page.scene.sheet.value)"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout.split() == ["False", "''", "True"], done.stderr
