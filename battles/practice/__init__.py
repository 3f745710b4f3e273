"""Battles against the computer captain: practice, sandboxes and the sample campaign."""
