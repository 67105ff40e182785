"""Pictures baked from code: the chart, ships, monsters, weather and icons."""
