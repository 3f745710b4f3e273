"""The record of which battle arose from which. `referee/links` keeps it."""
