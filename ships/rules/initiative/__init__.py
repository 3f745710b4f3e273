"""Initiative combat: stealth, surprise, burns and missiles in flight. The rules are in ships/initiative/rulebook.md."""
