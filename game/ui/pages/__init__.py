"""The screens around a battle: title, set-up, load, settings, result and rulebook."""
