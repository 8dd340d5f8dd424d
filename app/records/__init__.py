"""The portable record of a game: its log, hash chain, replay and audit. No database."""
