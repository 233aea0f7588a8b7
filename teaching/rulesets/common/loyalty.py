"""Bands that many causes pull on, and that move one step at a time."""

from teaching.engine.dice import shared_factor
from teaching.engine.events import Trace
from teaching.engine.rule import rule
from teaching.engine.stats import Scale
from teaching.engine.turn import Turn
from teaching.engine.wording import in_series

LOYALTY = Scale("Rebellious", "Wavering", "Dutiful", "Loyal", "Devoted")


def net_pressures(turn: Turn, field: str, scale: Scale) -> None:
    """Move each subject's band one step toward the balance of this turn's pressures on it.

    The sentences are `<field>_rises`, `<field>_falls` and `<field>_holds`.
    """
    for pressed in [each for each in turn.pressures if each.field == field]:
        _net(turn, pressed, scale)


def _net(turn: Turn, pressed: Trace, scale: Scale) -> None:
    pressures = turn.pressures.pop(pressed)
    subject = turn.tables[pressed.kind].get(pressed.subject)
    if subject is None:
        return
    balance = sum([pressure.direction for pressure in pressures])
    direction = (balance > 0) - (balance < 0)
    before = subject[pressed.field]
    after = scale.step(before, direction)
    # The causes that won come first, so that the chain of causes leads with them.
    if len(pressures) > 1:
        pressures.sort(key=lambda pressure: pressure.direction != direction)
    winning = {p.label: True for p in pressures if p.direction == direction or not direction}
    losing = {p.label: True for p in pressures if p.label not in winning}
    verb = "holds" if after == before else "rises" if direction > 0 else "falls"
    event = turn.record(
        f"{pressed.field}_{verb}",
        [pressure.event for pressure in pressures],
        [shared_factor(pressure.label, pressure.direction, "bands") for pressure in pressures],
        subject=subject,
        before=before,
        after=after,
        reasons=in_series(winning) + (f", despite {in_series(losing)}" if losing else ""),
    )
    if after != before:
        turn.set(event, subject, **{pressed.field: after})


@rule(
    "C-LOYALTY",
    "Loyalty moves by steps",
    scenario="Loyalty moves one band at a time.",
    house="""All of a turn's causes are listed and set against each other, and the balance moves
    it by one band at most. The bands are Rebellious, Wavering, Dutiful, Loyal and Devoted.""",
)
def settle_loyalty(turn: Turn) -> None:
    net_pressures(turn, "loyalty", LOYALTY)
