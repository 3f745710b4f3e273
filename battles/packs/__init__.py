"""A universe in one readable file: its armoury, classes, designs, units, maps, scenarios and lore."""
