"""What the server does unasked: bots' moves, and default actions when time runs out."""

import logging
import zlib

from app.bots.registry import BOTS
from app.bots.seen import Seen
from app.cooperation import paced
from app.records.times import write_time
from app.rules.game import Shape, Viewer
from app.tables import clock
from app.tables.moves import apply_timeouts
from app.tables.service import Service, Transaction
from app.tables.table import Table

log = logging.getLogger("caipan")


def bot_choice(table: Table, seat: int) -> Shape:
    """For a waiting seat. The bot is given that seat's view and nothing more."""
    match, terms = table.match, table.match.terms
    if match.progress.status == "seeding":
        return match.default_action(seat)
    # In a dealt game the seed is a secret, and the deal gives variety enough.
    variety = 0 if match.game.deck else zlib.crc32((terms.seed or table.row.id).encode())
    view = match.game.view(match.progress.state, Viewer(seat))
    level = table.seats[seat]["level"] or "hard"
    seen = Seen(terms.rules, seat, view, match.legal_actions(seat), level, variety)
    return BOTS[terms.kind.name](seen)


def advance(service: Service, game_id: str) -> None:
    """Settles one decision, if it is due. Any number of workers may try at once."""
    seen = service.database.read(lambda connection: Table.load(connection, game_id))
    # Bots think outside the transaction, which on SQLite would hold up every other game.
    choices = {seat: _safe_choice(seen, seat) for seat in paced(seen.waiting_bots())}

    def act(transaction: Transaction) -> None:
        table = Table.load(transaction.connection, game_id, lock=True)
        match, now = table.match, clock.now()
        if not table.is_live or match.turn != seen.match.turn:
            return
        for seat in table.waiting_bots():
            match.submit(seat, choices[seat], "bot", write_time(now))
        if match.turn == seen.match.turn:
            apply_timeouts(table, now)
        table.save(transaction, now)

    service.write(act)


def _safe_choice(table: Table, seat: int) -> Shape:
    """A fault in a bot must not stop its table."""
    match = table.match
    try:
        return match.judge(seat, match.read_action(bot_choice(table, seat)))
    except Exception:
        log.exception("A bot failed, and takes the default action", extra={"game": table.row.id})
        return match.default_action(seat)
