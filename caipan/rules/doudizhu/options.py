"""The options on which tables differ."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import ClassVar

from caipan.rules.doudizhu.assembly import Assembly
from caipan.rules.doudizhu.bodies import WITH_SHUTTLES
from caipan.rules.doudizhu.deck import CLUMPED, DECK, CardDeck
from caipan.rules.doudizhu.plays import Liberty, Play
from caipan.rules.doudizhu.repertoire import Repertoire
from caipan.rules.doudizhu.state import Word
from caipan.rules.doudizhu.wire import BombCause, PlayDetails
from caipan.rules.rulebook import option
from caipan.rules.text import Text

#: A double, and a super double (超级加倍).
DOUBLE_FACTORS = (2, 4)
FACTORS = (1, 1000)


@dataclass(frozen=True)
class Options:
    """A table of three with one deck. Those in `variants.py` override what they do otherwise."""

    shuffled_deck: ClassVar[CardDeck] = DECK
    #: The liberties with kickers that no option of the rule set grants.
    never_granted: ClassVar[int] = 0
    #: Whether seats rob back and forth, with the stake entered once at the end.
    robs_in_turn: ClassVar[bool] = False

    four_with_two: bool = option(
        True,
        Text("Four of a rank may carry two singles or two pairs.", "允许四带二（两单或两对）。"),
        label=Text("Four with two", "四带二"),
    )
    solo_kicker_copies: int = option(
        3,
        Text("The most single kickers of one rank.", "所带单牌中，同一点数最多的张数。"),
        range=(1, 4),
        label=Text("Single kickers of one rank", "同点单牌张数"),
    )
    adjacent_trio_kickers: bool = option(
        False,
        Text(
            "An airplane may carry three or more kickers of the rank just below or above it.",
            "飞机可以带三张或更多与机身相邻的同点数牌。",
        ),
        label=Text("Adjacent trio as kickers", "带相邻三张"),
    )
    both_jokers_as_kickers: bool = option(
        False,
        Text("One play may carry both jokers as kickers.", "一手牌可以同时带大小王。"),
        label=Text("Both jokers as kickers", "带双王"),
    )
    bomb_as_pair_kickers: bool = option(
        False,
        Text("Four of a rank may be carried as two pairs.", "四张同点数的牌可以当作两对来带。"),
        label=Text("Bomb as two pairs", "炸弹当两对带"),
    )
    bidding: str = option(
        "points",
        Text("How the landlord is chosen.", "确定地主的方式。"),
        choices={
            "points": Text("Bids of 1 to 3", "叫分"),
            "one_round": Text("One round of bids", "叫分，只叫一轮"),
            "rob": Text("Calling and robbing", "叫地主和抢地主"),
            "none": Text("The first seat is the landlord", "首家直接当地主"),
        },
        label=Text("Bidding", "叫地主方式"),
    )
    doubling: str = option(
        "none",
        Text("Who may double the stake, and when.", "加倍的方式。"),
        choices={
            "none": Text("Nobody", "不加倍"),
            "competition": Text(
                "Before the kitty, peasants double and the landlord redoubles",
                "亮底牌前农民可加倍，地主可再加倍",
            ),
            "app": Text(
                "After the kitty, each seat picks ×1, ×2 or ×4", "拿底牌后各家选择 ×1、×2 或 ×4"
            ),
        },
        label=Text("Doubling", "加倍"),
    )
    show_cards: bool = option(
        False,
        Text(
            "Before the doubling each seat may open its hand, for ×2 however many do.",
            "加倍前各家可以明牌，无论几家明牌都只 ×2。",
        ),
        label=Text("Open hands", "明牌"),
    )
    bomb_factor: int = option(
        2,
        Text("What each bomb multiplies the stake by.", "每个炸弹的倍数。"),
        range=FACTORS,
        label=Text("Bomb factor", "炸弹倍数"),
    )
    rocket_factor: int = option(
        2,
        Text("What the rocket multiplies the stake by.", "王炸的倍数。"),
        range=FACTORS,
        label=Text("Rocket factor", "王炸倍数"),
    )
    spring_factor: int = option(
        2,
        Text(
            "What a spring or an anti-spring multiplies the stake by. 1 turns them off.",
            "春天和反春天的倍数，1 表示不计。",
        ),
        range=FACTORS,
        label=Text("Spring factor", "春天倍数"),
    )
    base_score: int = option(
        1,
        Text("What a peasant pays or gets at a multiplier of 1.", "底分。"),
        range=(1, 10**6),
        label=Text("Base score", "底分"),
    )
    max_multiplier: int = option(
        10**9,
        Text("The cap on each peasant's multiplier.", "每个农民的倍数上限（封顶）。"),
        range=(1, 10**9),
        label=Text("Multiplier cap", "倍数封顶"),
    )
    trio_with_pair: bool = option(
        True,
        Text("A trio or an airplane may carry pairs.", "允许三带一对和飞机带对。"),
        label=Text("Trio with a pair", "三带一对"),
        added=True,
    )
    kitty_bonus: bool = option(
        False,
        Text(
            "A special kitty, such as one with a joker or a run, multiplies the stake by 2 to 4.",
            "底牌有王、成顺等特殊牌型时，倍数 ×2 到 ×4。",
        ),
        label=Text("Kitty bonus", "底牌翻倍"),
        added=True,
    )
    must_bid: bool = option(
        False,
        Text(
            "A seat with both jokers or four 2s may not pass before anyone has bid or called.",
            "持有双王或四个 2 的玩家，在还没有人叫时必须叫。",
        ),
        label=Text("Strong hands must bid", "必叫"),
        added=True,
    )
    max_bombs: int = option(
        0,
        Text(
            "How many bombs and rockets raise the stake in one game. 0 means all of them.",
            "一局中最多几个炸弹（含王炸）计入倍数，0 表示不限。",
        ),
        label=Text("Bomb cap", "炸弹封顶"),
        range=(0, 27),
        added=True,
    )
    no_shuffle: bool = option(
        False,
        Text(
            "The cards of a rank mostly stay together in the deal, so bombs are common.",
            "发牌时同点数的牌大多连在一起，炸弹更多。",
        ),
        label=Text("No shuffle", "不洗牌"),
        added=True,
    )
    all_pass: str = option(
        "redeal",
        Text("What happens if every seat passes.", "所有人都不叫时的处理。"),
        label=Text("If all pass", "无人叫时"),
        choices={
            "redeal": Text("Deal again", "重新发牌"),
            "first_seat": Text("The first seat is the landlord, at 1", "首家以 1 分当地主"),
        },
        added=True,
    )
    space_shuttles: bool = option(
        False,
        Text(
            "Two or more fours in a row are a play, alone or with kickers.",
            "两个或更多点数相连的四张可以一起出，也可以带牌。",
        ),
        label=Text("Space shuttles", "航天飞机"),
        added=True,
    )

    # The table.

    @cached_property
    def deck(self) -> CardDeck:
        return CLUMPED[self.shuffled_deck.name] if self.no_shuffle else self.shuffled_deck

    @cached_property
    def seats(self) -> tuple[int, ...]:
        return tuple(range(self.deck.seat_count))

    @property
    def hides_kitty(self) -> bool:
        return False

    # The plays.

    def liberties(self) -> dict[Liberty, bool]:
        """Whether each is granted."""
        return {
            Liberty.FOUR_WITH_TWO: self.four_with_two,
            Liberty.BOTH_JOKERS: self.both_jokers_as_kickers,
            Liberty.BOMB_AS_PAIRS: self.bomb_as_pair_kickers,
            Liberty.ADJACENT_TRIO: self.adjacent_trio_kickers,
            Liberty.TWO_ALIKE: self.solo_kicker_copies >= 2,
            Liberty.THREE_ALIKE: self.solo_kicker_copies >= 3,
            Liberty.FOUR_ALIKE: self.solo_kicker_copies >= 4,
            Liberty.TRIO_WITH_PAIR: self.trio_with_pair,
        }

    @cached_property
    def forbidden(self) -> int:
        """The liberties with kickers that this table does not grant, as `Play.needs` has them."""
        return sum(liberty for liberty, is_granted in self.liberties().items() if not is_granted)

    @cached_property
    def repertoire(self) -> Callable[[str], Repertoire]:
        """Gives the plays of this table while some ranks, or none, are wild."""
        return cache(partial(self.repertoire_under, self.forbidden))

    def repertoire_under(self, forbidden: int, wild: str) -> Repertoire:
        return Assembly(forbidden, WITH_SHUTTLES) if self.space_shuttles else Repertoire(forbidden)

    def bomb_details(self, bomb: Play) -> PlayDetails:
        return {}

    @cached_property
    def limits_bombs(self) -> bool:
        return False

    def bomb_limit(self, words: Sequence[Word], peasant: int) -> int | None:
        """If the table `limits_bombs`, how many a peasant may play. None is any number."""
        return None

    @cached_property
    def allows_several_readings(self) -> bool:
        """Without wildcards, only these two liberties let a body and its kickers change places."""
        return self.adjacent_trio_kickers or self.bomb_as_pair_kickers

    @property
    def is_plain(self) -> bool:
        """Only the 14 types can be played, each set of cards in one way, and any bomb."""
        is_assembled = isinstance(self.repertoire(""), Assembly)
        return not (is_assembled or self.allows_several_readings or self.limits_bombs)

    # The stake.

    @property
    def bids_points(self) -> bool:
        return self.bidding in ("points", "one_round")

    @property
    def double_factors(self) -> tuple[int, ...]:
        return {"none": (), "competition": (2,), "app": DOUBLE_FACTORS}[self.doubling]

    @property
    def most_robs(self) -> int:
        return len(self.seats)

    def rob_factors(self, robs: int) -> list[int]:
        """The ledger's entries for so many robs."""
        return [2] * robs

    def concession(self, robs: int) -> int | None:
        """The cards that a peasant need not play, at a table that has such a rule."""
        return None

    def cause_of(self, play: Play) -> BombCause | None:
        return play.type if play.type == "bomb" or play.type == "rocket" else None

    def factor_for(self, cause: BombCause) -> int:
        return self.rocket_factor if cause == "rocket" else self.bomb_factor

    def factor_of(self, play: Play) -> int:
        cause = self.cause_of(play)
        return self.factor_for(cause) if cause else 1
