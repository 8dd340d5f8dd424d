"""A Botzone game that is short enough to read."""

#: On B5 seat 1 may chow, seat 2 may pung, and seat 3 wins. On T9 seat 2 has a hand of 5 points.
DEAL = """Match table-7
Wind 0
Player 0 Deal B5 F1 F1 F1 F1 F2 F3 F4 J3 J2 J3 T1 T9
Player 1 Deal B4 B6 W1 W1 W2 W2 W9 W9 T2 T2 T8 T8 B1
Player 2 Deal B5 B5 W2 W3 W4 T2 T3 T4 B6 B7 B8 T7 T8
Player 3 Deal W1 W2 W3 T7 T8 T9 B4 B6 W6 W7 W8 J1 J1
"""
OPENING = "0 Draw B9; 0 Play B5"
WIN = f"{OPENING}; 3 Hu B5 Ignore Player 2 Peng B5 Ignore Player 1 Chi B5"
FAN, SCORE = "Fan 11 花龙*1+门前清*1+嵌张*1", "Score -19 -8 -8 35"


def log_of(script):
    steps = (step.strip() for step in script.split(";"))
    return DEAL + "".join(f"Player {s}\n" if s[0].isdigit() else f"{s}\n" for s in steps)


HONEST_LOG = log_of(f"{WIN}; {FAN}; {SCORE}")
