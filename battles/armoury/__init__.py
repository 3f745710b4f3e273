"""A campaign's own figures and names, for any game that keeps them as data."""
