"""A battle to take home: as a report, a picture or a clip. Only the dialog needs a display."""
