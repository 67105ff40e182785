"""Write docs/rules.md from the game's own rule text and numbers."""

from pathlib import Path

from game.files.scenario.catalogue import fleet_limits, naval_numbers, ship_classes
from game.story.manual import rules_page

if __name__ == "__main__":
    page = Path(__file__).resolve().parent.parent / "docs" / "rules.md"
    page.write_text(
        rules_page(naval_numbers(), ship_classes(), fleet_limits()), encoding="utf-8", newline="\n"
    )
