"""What any game's units can do between battles."""
