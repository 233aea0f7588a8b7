from teaching.classroom.marking.debrief import ClassView, Result
from teaching.classroom.marking.standing import standing_of
from tests.study.scripted import scripted, with_events


def test_a_class_is_not_shown_to_have_missed_what_it_had_no_chance_of(studied_valley):
    kinds = ("captured,river,,", "captured,hill,,", "died,,,eve")
    campaign = scripted(with_events(studied_valley, *(f"1301,,keep,{k}" for k in kinds)), 8, {})
    description = campaign.scenario.description
    standing = standing_of(campaign.game.node.line(), description)
    view = ClassView(description, [Result(1, "Ann", standing)])
    tallies = {event.id: dict(tally) for event, tally in view.tallies()}
    assert tallies == {"e0": {"never": 1}, "e1": {"already so": 1}}
    assert "1 already so" in view.html()
