"""The set-up screen: a list of scenarios, and four tabs of choices about the one that is picked."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pygame import FRect

from game.files import paths
from game.files.problems import FileError
from game.files.scenario.generator import generate_battle
from game.files.scenario.loading import Listed, install_scenario, is_scenario
from game.files.scenario.rating import difficulty, length
from game.files.scenario.writing import save_scenario, scenario_text
from game.match.medals import at_stake, medals
from game.match.plan import Plan
from game.story.words import sentence
from game.ui.art.palette import INK, IVORY, MIST, ON_PAPER, SEPIA
from game.ui.art.thumbnail import thumbnail
from game.ui.menus.medal import medal
from game.ui.menus.setup import battle_tab, fleets_tab
from game.ui.menus.setup.deployment_tab import DeploymentTab
from game.ui.menus.setup.selection import GENERATED, Selection
from game.ui.pages.choices import house_rules
from game.ui.pages.page import BAR, Page, describe, rule_line
from game.ui.pages.pictures import Pictures
from game.ui.shell.app import App
from game.ui.shell.dialog import Dialog, TextDialog
from game.ui.widgets.ui import SCROLL_MARGIN, Ui

if TYPE_CHECKING:
    from game.editing.manuscript import Manuscript

_TABS = {"battle": "Battle", "fleets": "Fleets", "rules": "House rules", "deployment": "Deployment"}
_ROW = 70
_MEDAL_TIP = (
    "One player must beat an ensign or better, with no act of the referee. The weakest enemy counts. "
    "Leave the other fleets, the teams, the zones and the rounds as they are, and field no more points."
)


class SetupScreen(Page):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.selection = Selection(lambda id: self.controls.reveal(f"scenario.{id}"))
        self.medals = medals()
        self.at_stake = ""
        self._weighed: object = None
        self._edited: Manuscript | None = None
        self.tab = "battle"
        self.pictures = Pictures()
        self.deployment = DeploymentTab(app, self.controls)
        self.controls.set_focus("start")
        self.controls.reveal(f"scenario.{self.selection.chosen}")

    def reload(self, choose: Path | None = None) -> None:
        self.pictures = Pictures()
        self.selection.reload(choose)

    def dropped(self, path: Path) -> bool:
        if self.app.scene is not self or not is_scenario(path):
            return False
        try:
            installed = install_scenario(path)
        except FileError as error:
            self.app.push(Dialog(self.app, "This scenario cannot be used", str(error)))
        else:
            self.reload(installed)
            self.app.toast(f"It is among your scenarios, as {describe(installed)}")
        return True

    def _reload(self) -> None:
        self.reload()
        broken = sum(each.error is not None for each in self.selection.listing.values())
        self.app.toast(
            f"Read {len(self.selection.listing)} scenarios"
            + (f", {broken} with mistakes." if broken else ".")
        )

    def _all_named(self, plan: Plan) -> bool:
        if subject := plan.nameless():
            self.tab = "fleets"
            self.controls.set_focus(f"name.{subject}")
            self.app.refuse("Every fleet and ship needs a name.")
        return not subject

    def _store(self) -> None:
        if warning := self.selection.store():
            self.app.warn(warning)

    def _leave(self) -> None:
        self._store()
        self.app.pop()

    def _weigh(self) -> None:
        """Find the medal that a win would earn, and store the choices, whenever they have changed."""
        selection, plan = self.selection, self.selection.plan
        choices = plan and plan.battle, selection.chosen, [*selection.seats], selection.referee
        if choices != self._weighed:
            self._weighed, self.at_stake = choices, ""
            if plan:
                self.at_stake = at_stake(
                    plan.scenario, plan.battle, selection.seats[: len(plan.battle.fleets)]
                )
            self._store()

    def _start(self) -> None:
        self.selection.take_seed()
        self._store()
        plan, seats, referee = self.selection.plan, self.selection.seats, self.selection.referee
        if plan and self._all_named(plan):
            self.app.navigator.start(
                plan.battle, seats[: len(plan.battle.fleets)], referee=referee, briefed=True
            )

    def _ask_to_save(self) -> None:
        self.selection.take_seed()
        if self.selection.plan and self._all_named(self.selection.plan):
            message = f"It will be a file that you can edit and share, in {describe(paths.scenarios_dir())}"
            name = self.selection.plan.battle.name
            self.app.push(
                TextDialog(
                    self.app,
                    "Save as a scenario",
                    message,
                    name,
                    "Save",
                    partial(self._save, self.selection.plan),
                )
            )

    def _save(self, plan: Plan, name: str) -> None:
        try:
            path = save_scenario(plan.battle, name)
        except FileError as error:
            self.app.push(Dialog(self.app, "The scenario was not saved", str(error)))
        else:
            self.reload(path)
            self.app.toast(f"Saved as {describe(path)}")

    def _edit(self) -> None:
        from game.editing.manuscript import Manuscript  # tomlkit is slow to import

        self.selection.take_seed()
        listed, plan = self.selection.listing.get(self.selection.chosen), self.selection.plan
        try:
            if listed:
                self._edited = Manuscript.open(listed.path)
            elif plan:
                text = scenario_text(plan.battle)
                self._edited = Manuscript(text, saved=text)
        except FileError as error:
            self.app.push(Dialog(self.app, "This cannot be opened", str(error)))
        else:
            self.app.navigator.editor(self._edited)

    def enter(self) -> None:
        if self._edited:
            edited, self._edited = self._edited, None
            self.reload(edited.path)

    def update(self, dt: float) -> None:
        self.selection.update(dt, typing=self.controls.focus == "seed")
        self._weigh()
        self.pictures.make_one()
        self.deployment.update(dt)
        super().update(dt)

    def draw(self, ui: Ui) -> None:
        body = self.frame(ui, "New battle", "Drop a scenario file on the window to add it", (1720, 1000))
        ui.paper(body, framed=True)
        side = FRect(body.x, body.y, 290 if body.w < 1400 else 340, body.h)
        self._list(ui, side)
        ui.dark = False
        sheet = FRect(side.right + 24, body.y + 14, body.w - side.w - 44, body.h - 28)
        if self.selection.plan is None:
            self._mistakes(ui, sheet, self.selection.listing[self.selection.chosen])
        else:
            self._tabs(ui, sheet, self.selection.plan)
        self.back(ui, self._leave)
        broken = "" if self.selection.plan else "This scenario has mistakes. Mend the file, then reload."
        self.action(ui, "start", "Set sail", self._start, key="Enter", style="primary", refusal=broken)
        self.action(ui, "save", "Save as a scenario…", self._ask_to_save, refusal=broken)
        self.action(ui, "edit", "Edit", self._edit, key="M", tip="Open this scenario in the editor.")
        tip = f"Read the scenario files again. Yours go in {describe(paths.scenarios_dir())}"
        self.action(ui, "reload", "Reload", self._reload, key="F5", tip=tip)
        if (plan := self.selection.plan) and plan.battle != plan.scenario:
            tip = "Back to the scenario's own turn order, house rules, fleets and deployment."
            self.action(ui, "reset", "Reset", self.selection.reset, tip=tip)
        self._stake(ui, FRect(170, ui.rect.bottom - BAR + 11, self.actions_end - 170, 44))

    def _stake(self, ui: Ui, rect: FRect) -> None:
        listed = self.selection.listing.get(self.selection.chosen)
        if listed and listed.shipped:
            line = f"Win for the {self.at_stake}'s medal" if self.at_stake else "No medal as set up"
            ui.hotspot(
                "stake", ui.text(line, rect.midleft, 16, MIST, width=rect.w), tip=_MEDAL_TIP, focusable=True
            )

    def _tabs(self, ui: Ui, sheet: FRect, plan: Plan) -> None:
        ui.text(plan.battle.name, (sheet.x, sheet.y + 20), 36, role="title", width=sheet.w - 540)
        ui.choice(
            "tab", (sheet.right - 524, sheet.y, 520, 40), _TABS, self.tab, partial(setattr, self, "tab")
        )
        ui.box((sheet.x, sheet.y + 50, sheet.w - 4, 1), SEPIA)
        page = FRect(sheet.x, sheet.y + 62, sheet.w, sheet.h - 62)
        if self.tab == "battle":
            battle_tab.draw(ui, page, self.selection, plan, self.deployment)
        elif self.tab == "fleets":
            fleets_tab.draw(ui, page, self.app, plan)
        elif self.tab == "rules":
            house_rules(ui, page, plan.battle.rules, partial(plan.change, "rules"))
        else:
            self.deployment.draw(ui, page, plan)

    def _list(self, ui: Ui, rect: FRect) -> None:
        ui.panel(rect)
        ids = list(self.selection.listing)
        ids.insert(sum(each.shipped for each in self.selection.listing.values()), GENERATED)
        with ui.scroll(
            "scenarios", (rect.x + 6, rect.y + 6, rect.w - 8, rect.h - 12), _ROW * len(ids)
        ) as area:
            for index, id in enumerate(ids):
                self._row(ui, id, index + 1, FRect(area.x, area.y + index * _ROW, area.w, _ROW - 4))

    def _row(self, ui: Ui, id: str, number: int, row: FRect) -> None:
        def pick() -> None:
            if id != self.selection.chosen:
                self.selection.choose(id)

        listed, beaten = self.selection.listing.get(id), self.medals.get(id)
        tip = f"You have beaten the {beaten} here." if beaten else ""
        dark = ui.row(f"scenario.{id}", row, pick, selected=id == self.selection.chosen, tip=tip)
        frame = FRect(row.x + 6, row.y + 8, 80, row.h - 16)
        if listed is None:
            title, note = "Generated map", "From any seed"
            self.pictures.draw(
                ui, id, frame, lambda size: thumbnail(generate_battle(1), (size[0] * 2, size[1] * 2))
            )
        elif (battle := listed.battle) is not None:
            note = f"{difficulty(battle).title()} · {length(battle).title()}"
            if len(battle.fleets) > 2:  # friends look for this first
                note = f"{' v '.join(str(len(team)) for team in battle.teams)} · {length(battle).title()}"
            if not listed.shipped:  # a copy may have the name of the scenario that it was made from
                note += f" · {listed.path.name}"
            title = battle.name
            self.pictures.draw(ui, id, frame, lambda size: thumbnail(battle, (size[0] * 2, size[1] * 2)))
        else:
            title, note = listed.path.name, "Has mistakes"
            self.pictures.draw(ui, id, frame, None)
        if listed and listed.shipped:
            badge = FRect(frame.x, frame.y, 24, 20)
            ui.box(badge, INK)
            ui.text(str(number), badge.center, 16, IVORY, "bold", anchor="center")
        if beaten:
            ui.image(medal(beaten, ui.px(42)), (frame.right - 14, frame.centery + 8))
        x, room = frame.right + 10, row.right - frame.right - 14
        ui.text(title, (x, row.y + 22), 22, IVORY if dark else INK, "title", width=room, least=18)
        ui.text(note, (x, row.y + 46), 16, MIST if dark else SEPIA, width=room)

    def _mistakes(self, ui: Ui, sheet: FRect, listed: Listed) -> None:
        ui.text(listed.path.name, (sheet.x, sheet.y + 20), 36, ON_PAPER["red"], "title", width=sheet.w)
        line = f"Mend {describe(listed.path)} in any text editor, then press F5."
        top = ui.paragraph(line, (sheet.x, sheet.y + 48), sheet.w, 18, SEPIA, lines=3) + 8
        mistakes = [each.removeprefix(f"{listed.path}: ") for each in str(listed.error).splitlines()]
        width = sheet.w - SCROLL_MARGIN
        tall = sum(ui.height(each, width) + 20 for each in mistakes)
        with ui.scroll("mistakes", (sheet.x - 4, top, sheet.w, sheet.bottom - top), tall) as area:
            y = area.y
            for each in mistakes:
                rule_line(ui, area.x, y, width)
                y = ui.paragraph(sentence(each), (area.x, y + 10), width) + 10
