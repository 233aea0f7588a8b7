"""The terms on which a campaign was played, and how it stands."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from teaching.campaign.campaign import Campaign
from teaching.campaign.scenario import load_scenario
from teaching.engine.command import EVERYONE
from teaching.engine.errors import QuriltaiError
from teaching.storage.parameter_table import default_parameters
from teaching.study.portrait import Portrait

MOST_PARAMETERS = 40


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"


def particulars(campaign: Campaign) -> Iterator[tuple[str, str]]:
    """All that a teacher needs in order to judge the result, or to repeat it."""
    description, line = campaign.scenario.description, campaign.game.node.line()
    readings = {each.id: each.title for each in description.readings}
    people = (person for node in line for person in node.state.tables["character"].values())
    played = {person.id: person.name for person in people if person.played}
    opened = {
        key
        for key in played
        if key in (table := line[0].state.tables["character"]) and table[key].played
    }
    names = [" and ".join(played[key] for key in played if key in opened)]
    names += [name for key, name in played.items() if key not in opened]
    yield "Played", ", then ".join(names) or "Nobody: the computer played everyone"
    yield (
        "Chapter",
        description.chapter.title if description.chapter else "None: the whole scenario",
    )
    yield "Seed", str(campaign.seed)
    yield "Turns", str(campaign.turn)
    undone = len(campaign.game.tree.nodes) - len(line)
    yield "Turns undone", f"{undone}, kept on other branches" if undone else "None"
    yield "Reading", readings.get(description.reading, "The usual one")
    yield "Changed numbers", _changed_numbers(campaign)
    realms = {key: realm.name for key, realm in line[0].state.tables["polity"].items()}
    if doctrines := [
        f"{'Everyone' if key == EVERYONE else realms.get(key, key)}: {name or 'my own function'}"
        for key, name in campaign.doctrine_names.items()
    ]:
        yield "Doctrines", "; ".join(doctrines)
    versions = dict.fromkeys(node.edition.version for node in line)
    yield "Rules", f"Version {', then '.join(versions)}"


def _changed_numbers(campaign: Campaign) -> str:
    description, usual = campaign.scenario.description, _usual_numbers(campaign)
    readings = (each.parameters for each in description.readings if each.id == description.reading)
    by_reading: Mapping[str, int] = next(readings, {})
    differing = [p for p in description.parameters if usual.get(p.name, p.value) != p.value]
    changed = [
        f"{each.name} {each.value:,} (usually {usual[each.name]:,})"
        for each in differing
        if by_reading.get(each.name) != each.value
    ]
    if readings_own := len(differing) - len(changed):
        changed.append(f"{readings_own} set by the reading")
    if not changed:
        return "None"
    words = "; ".join(changed[:MOST_PARAMETERS])
    words += f"; and {len(changed) - MOST_PARAMETERS} more" * (len(changed) > MOST_PARAMETERS)
    began = campaign.game.tree.nodes[0].edition.version.partition(" with own")[0]
    if began != campaign.game.setting.ruleset.version:
        return f"The campaign began under older rules, so these may have been usual then: {words}"
    return words


def _usual_numbers(campaign: Campaign) -> Mapping[str, int]:
    """The installed scenario's, or else its rules' own. It is not loaded if none can differ."""
    scenario, description = campaign.scenario, campaign.scenario.description
    usual = default_parameters(description.ruleset).values()
    if not description.chapter and set(usual) == set(description.parameters):
        return {}
    with suppress(QuriltaiError):
        installed = load_scenario(scenario.folder or scenario.id)
        if description.chapter:
            installed = installed.at_chapter(description.chapter.id)
        usual = installed.setting.parameters.table.values()
    return {each.name: each.value for each in usual}


def standing(portrait: Portrait) -> Iterator[tuple[str, str]]:
    """The campaign in a few lines, each with a heading."""
    game, run = portrait.campaign.game, portrait.run
    if chapter := portrait.description.chapter:
        yield "The question", chapter.question
    for person in run.players:
        aim = portrait.description.aims.get(person.id)
        aim = aim or game.setting.ruleset.aim(game.view_of(run.line[0]), person).text
        if aim:
            yield "My aim" if len(run.players) == 1 else f"The aim of {person.name}", aim
    if ending := game.ending:
        yield "How it ended", " ".join([f"{ending.headline}.", *ending.account])
    before, after = (portrait.territory(run.line[turn].state) for turn in (0, -1))
    places = counted(len(before), "place")
    words = f"{portrait.realm_name}, with any vassals, had {places} at the opening"
    words += f", and {len(after):,} in {portrait.campaign.date}" if run.last_turn else ""
    # A ruleset's own count may leave ruins out, and the two must be seen to agree.
    cells = run.line[-1].state.tables["cell"]
    ruins = sum("Devastated" in cells[cell].stats.values() for cell in after)
    words += f" ({ruins:,} devastated)." if ruins else "."
    if (beside := portrait.beside_record) and beside.shown:
        held = portrait.recorded_territory(beside.second)
        words += f" The record's map of {beside.shown.date.in_prose} has {len(held):,}"
        doubtful = sum(beside.second[cell].doubtful for cell in held)
        words += f" ({doubtful:,} doubtful)." if doubtful else "."
    yield "Territory", words
