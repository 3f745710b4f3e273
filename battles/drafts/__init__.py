"""Drafts that the site keeps: a writer's own, for their other devices, and those that several write together."""
