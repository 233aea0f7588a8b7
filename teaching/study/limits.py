"""What the rules and the board cannot produce from an opening, whoever plays and however well.

It is read from stored stats, so that it holds for a teacher's scenario and for an old save.
What is only unlikely is no limit: that is a miss of the model's, and is counted as one.
"""

from teaching.engine.state import State
from teaching.study.deeds import FIGHTS, Act

NO_RULE = "The game's rules and board cannot show this, so no campaign has it."
_DEALINGS = (*FIGHTS, "war", "peace", "alliance")


def why_impossible(wanted: Act, opening: State) -> str:
    """A sentence, or "" if some campaign from this opening might do it."""
    if wanted.kind == "context":
        return NO_RULE
    world = opening.tables["world"]["world"].stats
    if "khanate" in world:
        return _by_mongol_rules(wanted, opening, str(world["khanate"]))
    if "kyoto" in world:
        return _by_sengoku_rules(wanted, opening, str(world["kyoto"]))
    return ""


def _by_mongol_rules(wanted: Act, opening: State, khanate: str) -> str:
    if wanted.kind == "sacked":
        place = opening.tables["cell"][wanted.cell]
        if place.stats.get("landmark") == "None":
            return f"The board has no city to sack at {place.name}."
        if wanted.actor != khanate:
            return f"The rules let only {opening.tables['polity'][khanate].name} sack a city."
    if wanted.kind == "revolted" and wanted.against != khanate:
        return _never_a_vassal(wanted, opening)
    return ""


def _by_sengoku_rules(wanted: Act, opening: State, kyoto: str) -> str:
    capital = opening.tables["landmark"][kyoto]
    if wanted.kind == "sacked" and wanted.cell != capital.cell:
        return f"The rules let no place be sacked but {capital.name}."
    if wanted.kind == "revolted":
        return _never_a_vassal(wanted, opening)
    if wanted.kind not in _DEALINGS:
        return ""
    realms, parties = opening.tables["polity"], {wanted.actor, wanted.against}
    people, bonds = opening.tables["character"], opening.tables["relation"].values()
    armed = {people[leader].allegiance for leader in opening.tables["force"]}
    landed = {cell.allegiance for cell in opening.tables["cell"].values()}
    bound = any({bond.first, bond.second} == parties for bond in bonds)
    for realm in (realms[key] for key in sorted(parties) if key in realms):
        nature = realm.stats.get("nature")
        if nature == "Local" and wanted.kind in FIGHTS and realm.id not in armed:
            return (
                f"The game gives {realm.name} garrisons and no army, "
                "and counts a fight with a garrison as a siege."
            )
        if nature in ("Local", "Court") and wanted.kind == "alliance":
            return f"The rules allow no treaty with {realm.name}."
        if nature in ("Court", "Shogunate") and not (bound or realm.id in landed):
            return (
                f"{realm.name} has no land, so the rules let it deal only with those who were "
                "its enemies or partners at the opening."
            )
    return ""


def _never_a_vassal(wanted: Act, opening: State) -> str:
    realms = opening.tables["polity"]
    vassal, lord = realms.get(wanted.actor), realms.get(wanted.against)
    if vassal and lord and vassal.overlord != lord.id:
        return f"{vassal.name} does not open under {lord.name}, and no rule can put it there."
    return ""
