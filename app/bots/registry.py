"""The computer player of each game."""

from app.bots import wuzifei
from app.bots.seen import Bot

BOTS: dict[str, Bot] = {"wuzifei": wuzifei.choose_action}
