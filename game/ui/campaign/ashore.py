"""The sheet of choices between battles: a prize, a reward, an encounter or a port."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.campaign.course import take
from game.campaign.state import Offer, Situation, Voyage
from game.ui.art.palette import INK, IVORY, ON_PAPER, RULE, SEPIA
from game.ui.campaign import figures
from game.ui.campaign.archipelago import cove
from game.ui.campaign.fleet_panel import draw_ship
from game.ui.campaign.waters import SeaPicture
from game.ui.campaign.wording import change_of
from game.ui.widgets.ui import SCROLL_MARGIN, Ui

_GROUPS = {"repair": "Repair", "ships": "Ships", "refits": "Refit", "shore": "Ashore"}
_PORT = {("repair", "shore"): 0.3, ("ships",): 0.42, ("refits",): 0.28}  # columns, and their widths
_COVE = 38.0  # inches across the picture
_PICTURE = 84


class Ashore:
    def __init__(self, voyage: Voyage, now: Situation, waters: SeaPicture) -> None:
        self._voyage, self._now, self._waters = voyage, now, waters
        self._ships = {ship.id: ship for ship in voyage.ships}
        self._port = now.kind == "port"
        self._effects = {offer.key: self._effect(offer) for offer in now.offers}

    def _effect(self, offer: Offer) -> str:
        """The numbers that an offer changes. An encounter's may hang on luck, and are not tried."""
        if offer.refusal or not offer.ship or self._now.kind == "encounter":
            return ""
        return change_of(self._voyage, take(self._voyage, offer.key), offer.ship)

    def _banner(self, room: FRect) -> FRect:
        width = min(room.w - 48, 1180 if self._port else 820)
        return FRect(room.centerx - width / 2, room.y + 22, width, 130 if self._port else 170)

    def prepare(self, room: FRect, scale: float) -> None:
        banner = self._banner(room)
        size = round(banner.w * scale), round(banner.h * scale)
        place = f"{self._voyage.seed} {self._voyage.path}"
        self._waters.prepare(size, partial(cove, place, (_COVE, _COVE * size[1] / size[0])))

    def draw(self, ui: Ui, room: FRect, clock: float, choose: Callable[[Offer], object]) -> None:
        now, banner = self._now, self._banner(room)
        width = banner.w - 40
        story = ui.height(now.text, width - SCROLL_MARGIN, 20) + 10
        listed = sum(self._tall(ui, offer, width - SCROLL_MARGIN) for offer in now.offers)
        sheet = banner.move_to(h=min(room.h - 44, 760 if self._port else banner.h + story + listed + 44))
        sheet.centery = room.centery
        banner.top = sheet.top
        ui.box(room, INK, alpha=0.45)
        ui.paper(sheet, framed=True)
        self._picture(ui, banner, clock)
        ui.dark = False
        body = FRect(sheet.x + 20, banner.bottom + 12, width, sheet.bottom - banner.bottom - 24)
        if self._port:
            self._quay(ui, body, choose)
            return
        with ui.scroll("ashore", body, story + listed) as area:
            ui.paragraph(now.text, area.topleft, area.w, 20)
            self._rows(ui, now.offers, area.move(0, story), choose)

    def _picture(self, ui: Ui, banner: FRect, clock: float) -> None:
        self._waters.draw(ui.surface, ui.pixels(banner), clock)
        prize = next((offer.picture for offer in self._now.offers if offer.picture and not self._port), None)
        subject = self._now.offers[0].ship if self._now.kind == "promotion" else self._voyage.ships[0].id
        with ui.clipped(banner):
            ours = figures.under_sail(
                self._ships[subject].ship, figures.ours(self._voyage), 84, ui.px(banner.h)
            )
            ours.draw(ui.surface, (ui.px(banner.centerx + 10), ui.px(banner.y + banner.h * 0.46)))
            if prize:
                colour = figures.theirs(self._voyage)
                picture = figures.under_sail(prize, colour, 102, ui.px(min(150, prize.length * 36)))
                picture.draw(ui.surface, (ui.px(banner.centerx - 190), ui.px(banner.y + 64)))
        at = banner.x + 22, banner.bottom - 34
        ui.text(self._now.title, at, 40, IVORY, "title", width=banner.w * 0.6, least=26, halo=True)
        ui.box((banner.x, banner.bottom - 1, banner.w, 3), INK)

    def _quay(self, ui: Ui, body: FRect, choose: Callable[[Offer], object]) -> None:
        foot = FRect(body.x, body.bottom - 46, body.w, 46)
        left = body.x
        for groups, share in _PORT.items():
            column = FRect(left, body.y, body.w * share, body.h - 54)
            left = column.right
            parts = {group: [each for each in self._now.offers if each.group == group] for group in groups}
            parts = {group: offers for group, offers in parts.items() if offers or group == groups[0]}
            room = column.w - SCROLL_MARGIN
            tall = sum(46 + (sum(self._tall(ui, o, room) for o in offers) or 36) for offers in parts.values())
            with ui.scroll(f"port.{groups[0]}", column, tall) as area:
                y = area.y
                for group, offers in parts.items():
                    y = ui.heading(_GROUPS[group], (area.x, y), area.w)
                    if not offers:
                        ui.text("Nothing to be done here.", (area.x, y + 12), 16, SEPIA)
                    y = self._rows(ui, offers, area.move_to(y=y), choose) + 36 * (not offers)
        for offer in (offer for offer in self._now.offers if offer.group not in _GROUPS):
            width = min(300, ui.button_width(offer.label, "L") + 24)
            foot.w -= width + 12
            rect = foot.right + 12, foot.y, width, 44
            ui.button(
                f"offer.{offer.key}", rect, offer.label, partial(choose, offer), key="L", style="primary"
            )
        ui.paragraph(self._now.text, foot.topleft, foot.w, 16, SEPIA, lines=2)

    def _indent(self, offer: Offer) -> float:
        return 12 + _PICTURE * bool(offer.picture if self._port else offer.ship in self._ships)

    def _lines(self, offer: Offer) -> list[tuple[str, str]]:
        effect = self._effects[offer.key]
        # The numbers say what the detail would, but for a trait, whose detail is its story too.
        detail = "" if effect and self._now.kind != "promotion" else offer.detail
        lines = (detail, SEPIA), (effect, INK), (offer.refusal, ON_PAPER["red"])
        return [(words, colour) for words, colour in lines if words]

    def _label_room(self, offer: Offer, width: float) -> float:
        return width - self._indent(offer) - 10 - 62 * bool(offer.price)

    def _tall(self, ui: Ui, offer: Offer, width: float) -> float:
        label = ui.height(offer.label, self._label_room(offer, width), 18, "bold")
        room = width - self._indent(offer) - 10
        return max(70, 22 + label + sum(ui.height(words, room, 16) for words, _ in self._lines(offer)))

    def _rows(self, ui: Ui, offers: Sequence[Offer], area: FRect, choose: Callable[[Offer], object]) -> float:
        y = area.y
        for offer in offers:
            row = FRect(area.x, y, area.w, self._tall(ui, offer, area.w) - 8)
            act = partial(choose, offer)
            hot = ui.hotspot(f"offer.{offer.key}", row, act, label=offer.label, refusal=offer.refusal)
            fill = None if offer.refusal else IVORY if hot else "#f6ecd3"
            ui.box(row, fill, SEPIA if hot else RULE, radius=5)
            x = row.x + self._indent(offer)
            if x > row.x + _PICTURE:
                ship = offer.picture or self._ships[offer.ship].ship
                draw_ship(
                    ui,
                    ship,
                    (row.x + 48, row.centery),
                    (_PICTURE - 4, 54),
                    figures.ours(self._voyage),
                    ship.vessels,
                )
            ink = SEPIA if offer.refusal else INK
            top = ui.paragraph(offer.label, (x, y + 7), self._label_room(offer, row.w), 18, ink, "bold")
            for words, colour in self._lines(offer):
                top = ui.paragraph(words, (x, top), row.right - x - 10, 16, colour)
            if offer.price:
                price = ui.text(
                    str(offer.price), (row.right - 10, y + 19), 18, ink, "bold", anchor="midright"
                )
                ui.image(figures.coin(ui.px(18)), (price.x - 4, y + 19), "midright")
            y = row.bottom + 8
        return y
