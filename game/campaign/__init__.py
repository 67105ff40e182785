"""The campaign: a voyage of battles, its rules and its saving. docs/campaigns.md describes it."""
