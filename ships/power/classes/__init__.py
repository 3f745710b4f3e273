"""Ship classes: the stock list, and what a GM makes of it."""
