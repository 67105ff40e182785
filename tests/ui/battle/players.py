"""People at a battle screen: one with only a mouse, and one with only a keyboard."""

from contextlib import contextmanager
from random import Random

from game.ai import BOTS
from game.match.match import Match
from game.model.inputs import Activate, Board, Challenge, Fire, Move, Nominate
from game.rules.movement import sail
from game.ui.battle.hooks import Options
from game.ui.battle.modes.boarding import Boarding
from game.ui.battle.modes.challenging import Challenging
from game.ui.battle.modes.choosing import Activating, Nominating
from game.ui.battle.screen import BattleScreen
from tests.kept import kept
from tests.ui.driver import Driver

SMALL = 800, 450
QUICK = {"briefing": False, "in_process": True, "saving": False}


def narrows(sequencer="bag", seats=("human", "human"), seed=1, **forced):
    return Match(kept("narrows", sequencer=sequencer), seats, seed, **forced)


def black_draws(*cubes, **more):
    """The Narrows, with Black to nominate and these cubes to come."""
    return narrows(forced_dice=[6, 1], forced_cubes=cubes, **more)


@contextmanager
def seated(match, size=(1280, 720), hooks=None, **options):
    """A driver and its screen, at the first decision."""
    options = Options(**QUICK | options)
    with Driver(lambda app: BattleScreen(app, match, options, hooks), size) as driver:
        screen = driver.scene
        catch_up(driver, screen)
        yield driver, screen


def catch_up(driver, screen):
    """Let the screen play on until a person is asked, long enough that the next click is no echo."""
    driver.app.frame(1, draw=False)
    for _ in range(3000):
        if screen.mode or driver.scene is not screen:
            return driver.frame(1)
        driver.app.frame(5, draw=False)
    raise AssertionError("nobody was asked")


def pixel(screen, point):
    return tuple(screen.sea.camera.to_screen(point))


def ship(screen, subject):
    """Where to click on a vessel, or on a unit's command ship."""
    return pixel(screen, next(v for v in screen.shown.afloat() if subject in (v.id, v.unit)).pose.point)


def wish(screen):
    """What a sensible player would like to do."""
    return BOTS["captain"](screen.battle, screen.match.state, Random(len(screen.match.events)))


def by_mouse(driver, screen):
    mode, state = screen.mode, screen.match.state
    match decision := wish(screen):
        case Nominate():
            for unit in decision.units[: 1 if mode.certain else None]:
                driver.click(f"roster.{unit}")
            if not mode.certain:
                driver.click("act.draw")
        case Activate():
            if decision.half != mode.half:
                driver.click("act.cube")
            driver.click(f"roster.{decision.unit}")
        case Challenge():
            driver.click("act.challenge")
        case Board():
            driver.click("act.board")
        case Fire() if mode.guns.volleys:
            driver.click("act.fire_all")
        case Move():
            end = sail(screen.battle, state, decision.courses[0]).end
            driver.click(pixel(screen, end.point))
    if screen.match.state is state:
        driver.frame(1)
        driver.click(next(id for id in ("act.end", "act.stop", "act.decline") if id in driver.controls))


def by_keyboard(driver, screen):
    mode, state = screen.mode, screen.match.state
    if isinstance(mode, Nominating):
        driver.key("Tab", "Enter", "D")
    elif isinstance(mode, Activating):
        driver.key("Tab", "Enter")
    elif isinstance(mode, Challenging):
        driver.key("C")
    elif isinstance(mode, Boarding):
        driver.key("Enter")
    elif mode.guns.volleys:
        driver.key("Tab", "Enter")
    elif mode.ask.may_move:
        driver.key("Left" if state.round % 2 else "Right", "Enter")
    if screen.match.state is state:
        driver.key("X")
