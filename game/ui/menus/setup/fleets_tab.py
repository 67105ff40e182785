"""The second tab: each fleet's name, ships, zone, colour and allies."""

from functools import partial
from typing import get_args

from pygame import FRect

from game.match.plan import Plan
from game.model.battle import Battle
from game.model.ships import Colour, Fleet, Unit
from game.story.company import allies_of
from game.story.telling import team_name
from game.story.tips import trait_tip
from game.story.words import listed
from game.ui.art import icons
from game.ui.art.palette import DEEP, INK, IVORY
from game.ui.art.ships import portrait
from game.ui.menus.setup.ship_offers import OWN, offer_ships
from game.ui.shell.app import App
from game.ui.shell.dialog import Picker
from game.ui.widgets.canvas import columns
from game.ui.widgets.ui import SCROLL_MARGIN, Ui

_HEAD = 96


def draw(ui: Ui, page: FRect, app: App, plan: Plan) -> None:
    view = FRect(page.x - 4, page.y - 6, page.w + 18, page.h + 6)
    across = max(1, int((view.w - SCROLL_MARGIN) / 172))
    card = 140 if page.h < 560 else 190
    heights = [_HEAD + card * -(-len(fleet.units) // across) + 6 for fleet in plan.battle.fleets]
    with ui.scroll("fleets", view, sum(heights)) as area:
        y = area.y
        for fleet, height in zip(plan.battle.fleets, heights, strict=True):
            _head(ui, FRect(area.x, y + 2, area.w, 40), app, plan, fleet)
            for index, unit in enumerate(fleet.units):
                row = (area.x, y + _HEAD + index // across * card, area.w, card - 10)
                _card(ui, columns(row, across)[index % across], plan, fleet, unit)
            y += height


def _head(ui: Ui, row: FRect, app: App, plan: Plan, fleet: Fleet) -> None:
    ui.image(icons.cube(fleet.colour, ui.px(38)), row.midleft, "midleft")
    name, ships, zone = columns((row.x + 46, row.y, row.w - 46, row.h), 3)
    ui.field(
        f"name.{fleet.id}",
        name,
        fleet.name,
        partial(plan.rename, fleet.id),
        limit=30,
        hint="The fleet's name",
    )
    chosen, budget = plan.lists.get(fleet.id), plan.vacancies[fleet.id].budget
    ui.button(
        f"ships.{fleet.id}",
        ships,
        f"{chosen.name if chosen else OWN}…",
        partial(offer_ships, app, plan, fleet.id),
        tip="Build a fleet, or choose a saved, ready-made or computer-built one.",
    )
    zones = {each.id: f"Zone: {each.id}" for each in plan.battle.zones}
    move = partial(app.attempt, plan.set_zone, fleet.id)
    ui.stepper(f"zone.{fleet.id}", zone, zones, fleet.zone, move, wrap=True, tip="Where it starts.")
    command = max(unit.ship.command for unit in fleet.units)
    over = f" ({chosen.points - budget} over)" if chosen and chosen.points > budget else ""
    summary = f"{fleet.points} points{over} · Command {command}"
    ui.text(summary, (name.x, row.bottom + 26), 16, role="bold", width=name.w, least=14)
    _colour(ui, ships.move(0, 46), app, plan, fleet)
    if len(plan.battle.fleets) > 2:
        _allies(ui, zone.move(0, 46), app, plan, fleet)


def _colour(ui: Ui, rect: FRect, app: App, plan: Plan, fleet: Fleet) -> None:
    colours: dict[str, Colour] = {colour: colour for colour in get_args(Colour)}
    owners: dict[str, str] = {each.colour: each.name for each in plan.battle.fleets if each is not fleet}
    options = {key: key.title() + (f" (swap with {owners[key]})" if key in owners else "") for key in colours}

    def paint(key: str) -> None:
        plan.set_colour(fleet.id, colours[key])

    ui.button(
        f"colour.{fleet.id}",
        rect,
        f"Colour: {fleet.colour}…",
        lambda: app.push(Picker(app, f"A colour for {fleet.name}", options, paint)),
    )


def _allies(ui: Ui, rect: FRect, app: App, plan: Plan, fleet: Fleet) -> None:
    battle = plan.battle
    sides = [others for team in battle.teams if (others := tuple(each for each in team if each != fleet.id))]
    options = {"": "No allies"} | {side[0]: f"With {team_name(battle, side)}" for side in sides}
    allies, join = allies_of(battle, fleet.id), partial(app.attempt, plan.ally, fleet.id)
    colours = listed(battle.fleet(ally).colour for ally in allies)
    ui.button(
        f"allies.{fleet.id}",
        rect,
        f"With {colours}…" if allies else "No allies…",
        lambda: app.push(Picker(app, f"Allies for {fleet.name}", options, join)),
        tip="Allies never fire on each other. They add their points, and win together.",
    )


def _card(ui: Ui, rect: FRect, plan: Plan, fleet: Fleet, unit: Unit) -> None:
    water = FRect(rect.topleft, (rect.w, rect.h - 40))
    if ui.pixels(water).colliderect(ui.surface.get_clip()):
        ui.box(water, DEEP, INK, radius=5)
        share = min(1, 0.4 + unit.ship.length / 10)
        size = ui.px((water.w - 8) * share), ui.px((water.h - 24) * share)
        ui.image(portrait(unit.ship, fleet.colour, size), (water.centerx, water.centery - 10))
        kind = unit.ship.name + (f" ×{len(unit.berths)}" if len(unit.berths) > 1 else "")
        ui.text(kind, (water.centerx, water.bottom - 14), 16, IVORY, anchor="center", width=water.w - 8)
        if unit.arrives > 1:
            ui.text(f"round {unit.arrives}", (water.x + 8, water.y + 13), 16, IVORY, "bold", halo=True)
    name = (rect.x, water.bottom + 4, rect.w, 36)
    tip = _numbers(plan.battle, unit)
    ui.hotspot(f"ship.{unit.id}", water, tip=tip)
    ui.field(
        f"name.{unit.id}", name, unit.name, partial(plan.rename, unit.id), limit=30, hint="A name", tip=tip
    )


def _numbers(battle: Battle, unit: Unit) -> str:
    ship = unit.ship
    numbers = f"Hull {ship.hull}, crew {ship.crew}, speed {ship.speed:g}, Command {ship.command}."
    guns = f"Dice: {ship.broadside} a broadside, {ship.bow} at the bow."
    traits = (f"{line.title}: {line.text}" for line in (trait_tip(battle, trait) for trait in ship.traits))
    return "\n".join([numbers, guns, *traits])
