"""The computer player of each game."""

from app.bots.seen import Bot

BOTS: dict[str, Bot] = {}
