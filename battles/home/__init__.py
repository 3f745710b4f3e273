"""A player's own pages: what waits for them, what they follow, and being away."""
