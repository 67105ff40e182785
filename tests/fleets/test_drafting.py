from random import Random

import pytest

from game.ai.drafting import draft_fleet, finish_fleet
from game.ai.naming import PEOPLES, classes_of, name_units
from game.files.scenario.catalogue import fleet_limits, ship_classes
from game.rules.fleet_lists import cost, limits_at, objections, refusal

CLASSES, LIMITS = ship_classes(), fleet_limits()


@pytest.mark.parametrize("people", PEOPLES)
def test_a_draft_is_legal_and_leaves_too_little_for_another_unit(people):
    classes = classes_of(people, CLASSES.values())
    for budget in (*range(6, 60), 113, 250, 500):
        ships, limits = draft_fleet(classes, budget, LIMITS, Random(budget)), limits_at(LIMITS, budget)
        assert not list(objections(limits, ships))
        assert all(refusal(limits, ships, ship) for ship in classes)
        assert budget - cost(ships) <= max(5, budget * 0.03)
        assert budget < 14 or ships[0].role == "flagship"


def test_below_the_cheapest_unit_a_draft_is_empty():
    assert draft_fleet(list(CLASSES.values()), 2, LIMITS, Random(1)) == []


def test_drafts_vary_and_a_seed_repeats_one():
    drafts = [tuple(draft_fleet(list(CLASSES.values()), 40, LIMITS, Random(n % 30))) for n in range(31)]
    assert len(set(drafts)) > 25
    assert drafts[0] == drafts[30]


def test_finishing_a_list_adds_the_flagship_that_it_lacks():
    begun = [CLASSES["frigate"]] * 3
    added = finish_fleet(begun, classes_of("crown", CLASSES.values()), 40, LIMITS, Random(1))
    assert [ship.id for ship in added] == ["galleon", "sloop"]


def test_names_are_of_the_people_and_never_repeat():
    names = name_units([CLASSES["sampan"]] * 25, Random(1), taken=["CARP"])
    assert len(set(names)) == 25
    assert "Carp" not in names
    assert all(name.split()[0] in PEOPLES["dragon"].squadrons for name in names)
