"""The widget layer: `canvas` paints, `ui` adds the widgets, `controls` routes input to them."""
