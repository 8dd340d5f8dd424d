"""`caipan export`, `caipan import` and `caipan purge`."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import IO

import click
from rich.console import Console

from app.cli.game_files import GameFiles
from app.cli.parameters import Moment
from app.installation import open_existing_service, open_service, stopping_on_faults
from app.records.jsonio import write_json
from app.records.record import Record
from app.rules.text import printable
from app.store import migrate
from app.tables import archive
from app.tables.auditing import export_game
from app.tables.errors import Denied
from app.tables.service import Service

_END_OF_TIME = 2**62


@click.command()
@click.argument("ids", nargs=-1, metavar="[GAME_ID]...")
@click.option(
    "--output",
    "-o",
    type=click.File("wb", atomic=True),
    default="-",
    help="[default: standard output]",
)
@click.option("--before", type=Moment(), help="Only games that ended before this date or time.")
@stopping_on_faults()
def export(ids: Sequence[str], output: IO[bytes], before: int | None) -> None:
    """Write games that are over as JSON Lines of signed records: those named, or all."""
    service, count = open_existing_service(), 0
    for record in _named(service, ids) if ids else _every(service, before):
        output.write(write_json(record) + b"\n")
        count += 1
    output.flush()
    click.echo(f"Exported {count} games.", err=True)


def _named(service: Service, ids: Sequence[str]) -> Iterator[Record]:
    for game_id in ids:
        try:
            yield export_game(service, game_id)
        except Denied as denial:
            raise click.ClickException(f"{printable(game_id)}: {denial.message.en}") from None


def _every(service: Service, before: int | None) -> Iterator[Record]:
    for game in archive.ended_games(service, _END_OF_TIME if before is None else before):
        if record := archive.export_if_present(service, game.id):
            yield record


@click.command("import")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@stopping_on_faults()
def import_(files: Sequence[str]) -> None:
    """Store records and Botzone logs, valid or not, as imported games.

    Exits 2 if anything could not be read. The rest is stored all the same.
    """
    service = open_service()
    service.keyring.prepare()
    migrate.upgrade(service.database)
    errors = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)
    games, trusted = GameFiles(files, errors), service.keyring.trusted()
    counts: Counter[str] = Counter()
    with games.progress:
        for place, piece in games:
            examination = piece.examine(trusted)
            imported = archive.import_game(service, examination)
            if imported["id"] is None:
                games.faults.append(f"{place.file}, line {piece.line}: {examination.error}")
            else:
                counts["duplicate" if imported["duplicate"] else imported["audit"]["verdict"]] += 1
    duplicates = counts.pop("duplicate", 0)
    verdicts = ", ".join(f"{count} {verdict}" for verdict, count in counts.most_common())
    detail = f" ({verdicts})" if verdicts else ""
    click.echo(f"Imported {counts.total()} games{detail}; {duplicates} were stored already.")
    for fault in games.faults:
        errors.print(f"caipan: {printable(fault)}")
    sys.exit(2 if games.faults else 0)


@click.command()
@click.option(
    "--before", type=Moment(), required=True, help="A date or time, in UTC unless it says."
)
@click.option("--dry-run", is_flag=True, help="Only count what would be removed.")
@stopping_on_faults()
def purge(before: int, dry_run: bool) -> None:
    """Remove games that ended before a date, except those under an open dispute."""
    removed, kept = archive.purge(open_existing_service(), before, dry_run)
    verb = "Would remove" if dry_run else "Removed"
    click.echo(f"{verb} {removed} games. {kept} more stay for their open disputes.")
