"""The card between battles."""

from pygame import FRect

from game.model.battle import Battle
from game.story.rulebook import sequencer_lines
from game.ui.art.palette import BRASS, IVORY, MIST
from game.ui.demo.branding import Branding, call_to_play, draw_code, short_link
from game.ui.demo.furniture import sign_of
from game.ui.widgets.canvas import Canvas

SIZE = (1160, 620)
_CODE = 264


def draw_bill(ui: Canvas, branding: Branding, battle: Battle, time: float) -> None:
    bill, system = FRect((0, 0), SIZE), sequencer_lines()[battle.sequencer]
    bill.center = ui.rect.center
    ui.panel(bill, framed=True, alpha=0.92)
    head = FRect(bill.x + 50, bill.y + 26, bill.w - 100, 132)
    if branding.logo:
        head.width -= (taken := branding.logo.draw(ui, head.move_to(w=300), "midleft").w + 30)
        head.x += taken
    at, anchor = (head.midleft, "midleft") if branding.logo else (head.center, "center")
    ui.text(branding.title, at, 112, BRASS, "title", anchor=anchor, width=head.w, least=36)

    body = FRect(bill.x + 50, bill.y + 180, bill.w - 100 - (_CODE + 40) * bool(branding.link), 330)
    x = body.centerx
    ui.text(
        f"Next: {battle.name}", (x, body.y + 26), 52, IVORY, "title", anchor="center", width=body.w, least=32
    )
    ui.paragraph(battle.summary, (body.x, body.y + 62), body.w, 26, MIST, align="centre", lines=2)
    name = ui.text(system.title, (x + 40, body.y + 190), 52, BRASS, "title", anchor="center")
    ui.image(sign_of(battle.sequencer, ui.px(68)), (name.left - 48, name.centery))
    ui.paragraph(system.text, (body.x, body.y + 230), body.w, 30, IVORY, align="centre", lines=2)
    if branding.link:
        code = FRect(bill.right - 50 - _CODE, body.y + 14, _CODE, _CODE)
        draw_code(ui, branding.link, code)
        at = code.centerx, code.bottom + 26
        ui.text(short_link(branding.link), at, 24, IVORY, anchor="center", width=_CODE + 60, least=16)
    call_to_play(ui, (bill.centerx, bill.bottom - 54), "center", time)
