"""Stored games: one transaction a move, clocks, computer players, waiters and disputes."""
