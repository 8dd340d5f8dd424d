"""The computer player of each game."""

from app.bots import wuzifei
from app.bots.doudizhu import player as doudizhu
from app.bots.mahjong import player as mahjong
from app.bots.seen import Bot

BOTS: dict[str, Bot] = {
    "doudizhu": doudizhu.choose_action,
    "mahjong": mahjong.choose_action,
    "wuzifei": wuzifei.choose_action,
}
