"""People on a voyage, who work every control by `driver.click` or by `driver.press`."""

from contextlib import contextmanager

from game.campaign.bot import choose
from game.campaign.course import begin
from game.campaign.logbook import Logbook
from game.ui.battle.screen import BattleScreen
from game.ui.campaign.opening import open_campaign
from game.ui.campaign.report import Report
from game.ui.shell.scene import Scene
from tests.campaign.voyaging import shipped
from tests.ui.driver import Driver


def new_voyage(seed=1, campaign=None):
    campaign = campaign or shipped()
    return begin(campaign, next(iter(campaign.fleets)), "bag", "easy", seed)


def shelve(voyage):
    book = Logbook.start(voyage)
    book.close()
    return book.folder


@contextmanager
def opened(path=None, size=(1280, 720)):
    with Driver(Scene, size) as driver:
        open_campaign(driver.app, path)
        driver.frame()
        yield driver


def take_an_offer(driver, work):
    screen = driver.scene
    offer = next(each for each in screen.now.offers if each.key == choose(screen.book.voyage))
    work(f"sail.{offer.stop}" if offer.stop else f"offer.{offer.key}")
    if offer.stop:
        driver.until(lambda: isinstance(driver.scene, BattleScreen))
        driver.frame()


def close_briefing(driver, work):
    if "sheet.close" in driver.controls:
        work("sheet.close")


def break_off(driver, work):
    close_briefing(driver, work)
    work("tool.menu")
    work("menu.break_off")
    work("confirm.break_off")
    driver.until(lambda: isinstance(driver.scene, Report), dt=5)
