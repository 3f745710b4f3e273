"""The pages of a campaign's lore, and where a `[[link]]` leads."""
