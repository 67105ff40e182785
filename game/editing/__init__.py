"""The rules of the scenario editor: its text, the changes to it, undo, drafts and trial battles."""
