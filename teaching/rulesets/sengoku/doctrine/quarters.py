"""What an army does when it has nothing to fight for."""

from teaching.engine.orders import Advice
from teaching.engine.state import Cell, Character
from teaching.rulesets.common.waiting import NEVER
from teaching.rulesets.sengoku.clans import are_allies
from teaching.rulesets.sengoku.doctrine.forage import find_food
from teaching.rulesets.sengoku.doctrine.judgement import aspires
from teaching.rulesets.sengoku.doctrine.pacing import came_for_nothing, would_pace
from teaching.rulesets.sengoku.doctrine.plans import Host, Moves, Plans
from teaching.rulesets.sengoku.doctrine.prey import is_open_road
from teaching.rulesets.sengoku.doctrine.supply import is_about_to_be_cut_off, would_starve
from teaching.rulesets.sengoku.geography import has_landmark
from teaching.rulesets.sengoku.orders.marching import Hold, March, VisitShrine
from teaching.rulesets.sengoku.policies import AVOID
from teaching.rulesets.sengoku.roads import FAR, routes


def go_home(plans: Plans, host: Host, reason: str) -> Moves:
    view = plans.view
    near = (view.cells[key] for key, _ in routes(view, host[0]).nearest_first(FAR))
    safe = (c for c in near if c.allegiance == plans.clan.id and c.id not in view.sieges)
    fed = (c for c in safe if not would_starve(view, host[0], c.id))
    if home := next((c for c in fed if not would_pace(view, host[0], c.id)), None):
        yield [Advice(March(p.id, home.id, AVOID), reason) for p in host]


def _is_done_campaigning(plans: Plans, leader: Character) -> bool:
    view, clan = plans.view, plans.clan
    if (
        not view.date.ends_year
        or view.enemies(clan.id)
        or came_for_nothing(view, leader)
        or view.cells[leader.cell]["slipped"] != NEVER
    ):
        return False
    return not aspires(view, clan.id) and is_open_road(plans, leader, clan.capital)


def go_into_quarters(plans: Plans, host: Host, here: Cell) -> Moves:
    view, clan, leader, home = plans.view, plans.clan.id, host[0], plans.clan.capital
    if here.allegiance != clan or here.id in view.sieges:
        forestalled = here.id in view.sieges and not are_allies(view, clan, here.allegiance)
        reason = "Another clan got here first." if forestalled else "Nothing more can be done here."
        yield from go_home(plans, host, reason)
        if is_about_to_be_cut_off(view, leader):
            yield from find_food(plans, host)
    elif here.id != home and _is_done_campaigning(plans, leader):
        reason = "We are at peace, and the men are wanted at home."
        yield [Advice(March(p.id, home), reason) for p in host]
    anxious = leader.treasury >= plans.numbers.reserve and view.enemies(clan)
    if anxious and has_landmark(view, here.id, "Shrine"):
        yield [Advice(VisitShrine(leader.id), "A war is on, and the men need heart.")]
    if halted := [p for p in host if p.id in view.tasks]:
        yield [Advice(Hold(p.id), "The old plan no longer looks wise.") for p in halted]
