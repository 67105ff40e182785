"""The view of the water: chart, ships, weather and monsters, animated from the event stream."""
