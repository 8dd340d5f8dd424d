"""Tables and queries. Knows no game."""
