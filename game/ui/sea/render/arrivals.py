"""Where reinforcements will come on."""

from pygame import Rect

from game.model.battle import Battle
from game.model.ships import Unit
from game.model.state import State
from game.rules.units import to_come
from game.story.company import arrival_round
from game.ui.art import text
from game.ui.art.palette import IVORY, ON_INK
from game.ui.sea.render.pen import Pen, outline_of


class Arrivals:
    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        self._late = [unit for unit in battle.units.values() if unit.arrives > 1]
        #: Where the last frame wrote on the water, for cards to avoid.
        self.labels: list[Rect] = []

    def due(self, state: State, *, every: bool = False) -> list[Unit]:
        """The units that come on next round or, with `every`, in any round."""
        coming = (unit for unit in self._late if to_come(state, unit) and not state.over)
        return [unit for unit in coming if every or unit.arrives <= max(state.round, 1) + 1]

    def draw(self, pen: Pen, state: State, *, every: bool) -> None:
        self.labels = []
        for unit in self.due(state, every=every):
            poses = {berth.id: state.vessels[berth.id].pose for berth in unit.berths}
            rings = [outline_of(self._battle.hull(vessel, pose)) for vessel, pose in poses.items()]
            for ring in rings:
                pen.dashes(ring, ON_INK[self._battle.fleet(unit.fleet).colour], 2, 6)
            x = sum(pose.x for pose in poses.values()) / len(poses)
            foot = pen.camera.to_screen((x, max(ring[:, 1].max() for ring in rings)))
            name = text.shorten(self._battle.name_of(unit.id), 18, 200, "title")
            words = f"{name}, round {arrival_round(state, unit)}"
            image = text.render(words, pen.px(18), IVORY, "title", halo=True)
            place = image.get_rect(midtop=foot)
            if place.colliderect(pen.camera.rect):
                place = place.clamp(pen.camera.rect)
                while place.collidelist(self.labels) >= 0:  # later waves may use the same water
                    place.y += place.h
                self.labels.append(place)
                pen.surface.blit(image, place)
