"""Create the tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "api_keys",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("role", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=True),
        sa.Column("revoked_at", sa.BigInteger(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_api_keys")),
        sa.UniqueConstraint("hash", name=op.f("uq_api_keys_hash")),
    )
    op.create_table(
        "counters",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("value", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("name", name=op.f("pk_counters")),
    )
    op.create_table(
        "games",
        sa.Column("number", SERIAL, nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("rules", sa.Text(), nullable=False),
        sa.Column("rules_version", sa.Integer(), nullable=False),
        sa.Column("options", sa.Text(), nullable=False),
        sa.Column("seats", sa.Text(), nullable=False),
        sa.Column("reference", sa.Text(), nullable=True),
        sa.Column("metadata", sa.Text(), nullable=True),
        sa.Column("deal_source", sa.Text(), nullable=True),
        sa.Column("seed", sa.Text(), nullable=True),
        sa.Column("deal", sa.Text(), nullable=True),
        sa.Column("first_seat", sa.Integer(), nullable=True),
        sa.Column("wait_for_seeds", sa.Boolean(), nullable=False),
        sa.Column("salt", sa.Text(), nullable=True),
        sa.Column("turn_seconds", sa.Integer(), nullable=True),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("seq", sa.Integer(), nullable=False),
        sa.Column("snapshot", sa.Text(), nullable=False),
        sa.Column("pending", sa.Text(), nullable=True),
        sa.Column("deadline", sa.BigInteger(), nullable=True),
        sa.Column("due_at", sa.BigInteger(), nullable=True),
        sa.Column("ended_at", sa.BigInteger(), nullable=True),
        sa.Column("end_order", sa.BigInteger(), nullable=True),
        sa.Column("result", sa.Text(), nullable=True),
        sa.Column("signature", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("number", name=op.f("pk_games")),
        sa.UniqueConstraint("id", name=op.f("uq_games_id")),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_games_created_at", "games", ["created_at"])
    op.create_index(
        "ix_games_due_at",
        "games",
        ["due_at"],
        sqlite_where=sa.text("due_at IS NOT NULL"),
        postgresql_where=sa.text("due_at IS NOT NULL"),
    )
    op.create_index(
        "ix_games_end_order",
        "games",
        ["end_order"],
        unique=True,
        sqlite_where=sa.text("end_order IS NOT NULL"),
        postgresql_where=sa.text("end_order IS NOT NULL"),
    )
    op.create_index("ix_games_game", "games", ["game", "number"])
    op.create_index(
        "ix_games_reference",
        "games",
        ["reference", "number"],
        sqlite_where=sa.text("reference IS NOT NULL"),
        postgresql_where=sa.text("reference IS NOT NULL"),
    )
    op.create_index("ix_games_status", "games", ["status", "number"])

    op.create_table(
        "kept_answers",
        sa.Column("lookup", sa.LargeBinary(), nullable=False),
        sa.Column("request_hash", sa.LargeBinary(), nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=False),
        sa.Column("sealed", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("lookup", name=op.f("pk_kept_answers")),
    )
    op.create_index("ix_kept_answers_expires_at", "kept_answers", ["expires_at"])

    op.create_table(
        "signing_keys",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("first_used_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_signing_keys")),
    )
    op.create_table(
        "disputes",
        sa.Column("number", SERIAL, nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("game_number", SERIAL, nullable=False),
        sa.Column("role", sa.Text(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=True),
        sa.Column("complaint", sa.Text(), nullable=False),
        sa.Column("seq", sa.Integer(), nullable=True),
        sa.Column("receipt", sa.Text(), nullable=True),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("evidence", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["game_number"],
            ["games.number"],
            name=op.f("fk_disputes_game_number"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("number", name=op.f("pk_disputes")),
        sa.UniqueConstraint("id", name=op.f("uq_disputes_id")),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_disputes_game_number", "disputes", ["game_number"])
    op.create_index("ix_disputes_status", "disputes", ["status", "number"])

    op.create_table(
        "events",
        sa.Column("game_number", SERIAL, nullable=False),
        sa.Column("seq", sa.Integer(), nullable=False),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=True),
        sa.Column("actor", sa.Text(), nullable=False),
        sa.Column("time", sa.Text(), nullable=True),
        sa.Column("digest", sa.Text(), nullable=True),
        sa.Column("fields", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["game_number"],
            ["games.number"],
            name=op.f("fk_events_game_number"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("game_number", "seq", name=op.f("pk_events")),
    )
    op.create_table(
        "imports",
        sa.Column("game_number", SERIAL, nullable=False),
        sa.Column("fingerprint", sa.Text(), nullable=False),
        sa.Column("record", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["game_number"],
            ["games.number"],
            name=op.f("fk_imports_game_number"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("game_number", name=op.f("pk_imports")),
        sa.UniqueConstraint("fingerprint", name=op.f("uq_imports_fingerprint")),
    )
    op.create_table(
        "multipliers",
        sa.Column("game_number", SERIAL, nullable=False),
        sa.Column("seq", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("cause", sa.Text(), nullable=False),
        sa.Column("factor", sa.BigInteger(), nullable=False),
        sa.Column("total", sa.BigInteger(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=True),
        sa.Column("applies_to", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["game_number"],
            ["games.number"],
            name=op.f("fk_multipliers_game_number"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("game_number", "seq", "position", name=op.f("pk_multipliers")),
    )
    op.create_table(
        "refusals",
        sa.Column("game_number", SERIAL, nullable=False),
        sa.Column("turn", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("actor", sa.Text(), nullable=False),
        sa.Column("time", sa.Text(), nullable=False),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("code", sa.Text(), nullable=False),
        sa.Column("message", sa.Text(), nullable=False),
        sa.Column("message_zh", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["game_number"],
            ["games.number"],
            name=op.f("fk_refusals_game_number"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("game_number", "turn", "position", name=op.f("pk_refusals")),
    )
    op.create_table(
        "seats",
        sa.Column("game_number", SERIAL, nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("player", sa.Text(), nullable=True),
        sa.Column("token_hash", sa.Text(), nullable=True),
        sa.Column("invitation_hash", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["game_number"], ["games.number"], name=op.f("fk_seats_game_number"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("game_number", "seat", name=op.f("pk_seats")),
    )
    op.create_index(
        "ix_seats_player",
        "seats",
        ["player", "game_number", "seat"],
        sqlite_where=sa.text("player IS NOT NULL"),
        postgresql_where=sa.text("player IS NOT NULL"),
    )
    op.create_index(
        "ix_seats_token_hash",
        "seats",
        ["token_hash"],
        unique=True,
        sqlite_where=sa.text("token_hash IS NOT NULL"),
        postgresql_where=sa.text("token_hash IS NOT NULL"),
    )

    op.create_table(
        "rulings",
        sa.Column("dispute_number", SERIAL, nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("outcome", sa.Text(), nullable=False),
        sa.Column("note", sa.Text(), nullable=False),
        sa.Column("key_id", sa.Text(), nullable=False),
        sa.Column("key_name", sa.Text(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["dispute_number"],
            ["disputes.number"],
            name=op.f("fk_rulings_dispute_number"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("dispute_number", "position", name=op.f("pk_rulings")),
    )
    op.execute("INSERT INTO counters (name, value) VALUES ('ended_games', 0)")


def downgrade() -> None:
    op.drop_table("rulings")
    op.drop_table("seats")
    op.drop_table("refusals")
    op.drop_table("multipliers")
    op.drop_table("imports")
    op.drop_table("events")
    op.drop_table("disputes")
    op.drop_table("signing_keys")
    op.drop_table("kept_answers")
    op.drop_table("games")
    op.drop_table("counters")
    op.drop_table("api_keys")
