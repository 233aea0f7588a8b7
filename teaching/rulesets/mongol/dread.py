"""Devastation, and the dread that it spreads."""

from teaching.engine.calendar import TURNS_A_YEAR
from teaching.engine.events import Cause, trace
from teaching.engine.rule import rule
from teaching.engine.situation import Situation, derived
from teaching.engine.state import Cell, Character
from teaching.engine.turn import Turn
from teaching.rulesets.common.treasury import earn


@rule(
    "M-TERMS-3",
    "Devastation",
    scenario="""A place becomes Devastated only by a deliberate sack or punitive destruction, never
    by ordinary fighting or by being stormed. It stays so for good.""",
    house="""Only the Mongol side is given this choice, because the game follows the dread of
    them; other armies sacked cities too. The one who orders it takes {sack.plunder} silver for each
    point of the city's tax, once.""",
)
def devastate(turn: Turn, leader: Character, place: Cell, cause: Cause) -> None:
    place = turn.cells[place.id]
    plunder = place.tax * turn.parameters.sack.plunder
    event = turn.record("devastated", [cause], person=leader, cell=place, plunder=plunder)
    turn.set(event, place, submission="Devastated")
    earn(turn, event, leader, plunder)
    turn.set(event, turn.world, last_devastation=turn.turn)
    lay_waste(turn, place, event)
    spread_dread(turn, place, event)


def can_be_devastated(place: Cell) -> bool:
    return bool(place["landmark"] != "None" and place["submission"] != "Devastated")


@rule(
    "M-DREAD-1",
    "Dread rises",
    scenario="""Each devastation adds {dread.rise_min}-{dread.famous_rise_max} dread, more for a
    famous city, and makes neighbouring Defiant or Threatened places easier to cow.""",
    house="""Dread opens at {dread.opening} and stops at 100. An ordinary place adds
    {dread.rise_min}-{dread.rise_max}, a famous one {dread.famous_rise_min}-{dread.famous_rise_max}.
    Only a City or a Fortress can be devastated. A ruin beside a place, or beside its lands, adds
    {terms.ruin_nearby} points to its chance of accepting terms.""",
)
def spread_dread(turn: Turn, place: Cell, cause: Cause) -> None:
    span = turn.parameters.dread.span("famous_rise" if place["famous"] else "rise")
    rise = turn.roll("M-DREAD-1", place.id, "The rise in dread", span)
    before = turn.world["dread"]
    after = min(100, before + rise.value)
    key = "dread_rises" if after > before else "dread_at_its_height"
    event = turn.record(key, [cause], cell=place, before=before, after=after, roll=rise)
    turn.set(event, turn.world, dread=after)


@derived()
def _cells_beside(opening: Situation, seat: str) -> list[str]:
    around = (key for cell in opening.hinterland(seat) for key in opening.board.neighbours[cell.id])
    return list(dict.fromkeys(around))


def ruin_beside(view: Situation, seat: Cell) -> Cell | None:
    """A ruin near enough to cow this place."""
    for key in _cells_beside(view.setting.at_opening, seat.id):
        if view.cells[key]["submission"] == "Devastated" and view.parameters.dread.cows:
            return view.cells[key]
    return None


@rule(
    "M-DREAD-4",
    "Does dread cow people?",
    house="""The usual rules assume that it does. With the switch dread.cows off, neither dread nor
    a ruin helps any terms or bribe, or keeps a tributary quiet. People who expect no mercy may
    instead resist the harder: {dread.stiffens}% of dread is taken off the chance of terms, and a
    Mongol assault's chance is cut by that share.""",
)
def cowing_dread(view: Situation) -> int:
    """The dread that makes people readier to yield."""
    return int(view.world["dread"] * view.parameters.dread.cows)


def dread_is_high(view: Situation) -> bool:
    return cowing_dread(view) >= view.parameters.terms.high_dread


def desperation(view: Situation) -> int:
    """The points by which dread makes people resist the harder."""
    return int(view.world["dread"] * view.parameters.dread.stiffens // 100)


@rule(
    "M-DREAD-5",
    "Dread is shaken",
    house="""Fear of the Mongols rests on their seeming unbeatable. It falls by {dread.defeat} when
    one of their armies is beaten in the field, {dread.repulse} when a famous city throws back an
    assault, {dread.revolt} when a realm renounces them, and {dread.khans_death} when a Great Khan
    dies. Without this, a few sacks would hold dread at 100 for the rest of the game.""",
)
def shake_dread(turn: Turn, fall: int, setback: str, cause: Cause) -> None:
    before = turn.world["dread"]
    if (after := max(0, before - fall)) < before:
        event = turn.record("dread_shaken", [cause], setback=setback, before=before, after=after)
        turn.set(event, turn.world, dread=after)


@rule(
    "M-DREAD-2",
    "Dread fades",
    scenario="In a quiet year, dread falls by {dread.quiet_fall_min}-{dread.quiet_fall_max}.",
    house="A quiet year is a calendar year with no devastation. The fall comes as it ends.",
)
def dread_fades(turn: Turn) -> None:
    world = turn.world
    quiet = turn.turn - world["last_devastation"] >= TURNS_A_YEAR
    if turn.date.ends_year and quiet and world["dread"]:
        fall = turn.roll(
            "M-DREAD-2", world.id, "The fall in dread", turn.parameters.dread.span("quiet_fall")
        )
        after = max(0, world["dread"] - fall.value)
        because = [trace(world, "last_devastation")]
        event = turn.record(
            "dread_fades",
            because,
            year=turn.date.year,
            before=world["dread"],
            after=after,
            roll=fall,
        )
        turn.set(event, world, dread=after)


@rule(
    "M-DREAD-3",
    "What devastation costs",
    scenario="""Dread is no free win. A devastated place loses its tax base, its specialists and
    whatever its submission would have been worth.""",
    house="""Its walls and garrison go too. Tax pays for generosity and for new troops, so the loss
    is felt every year after.""",
)
def lay_waste(turn: Turn, place: Cell, cause: Cause) -> None:
    event = turn.record("laid_waste", [cause], cell=place, tax=place.tax, lost=place.garrison)
    turn.set(event, place, tax=0, garrison=0, expertise="None", walls="None", registered=False)
