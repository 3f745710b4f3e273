"""The unit table and the armoury: the stock ones, and what a GM makes of them."""
