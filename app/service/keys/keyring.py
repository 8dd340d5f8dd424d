"""The signing key and the trusted public keys. They live in files or settings, not the database."""

import secrets
import time
from collections.abc import Callable

from app.private_files import write_secret
from app.settings import Settings, SettingsError, read_signing_key
from caipan.records.public_keys import read_public_keys
from caipan.records.signing import Signer, key_id_of

#: How long a worker goes on signing before it looks at the key's file again.
_TRUST_SECONDS = 0.1


class Keyring:
    def __init__(self, settings: Settings) -> None:
        self.private_file = settings.data_dir / "signing.key"
        self.public_file = settings.data_dir / "public-keys.txt"
        self.is_from_settings = settings.signing_key is not None
        self._configured = settings.public_keys
        self._signer = Signer(settings.signing_key) if settings.signing_key else None
        self._loaded: tuple[int, int] | None = None
        self._trusted_until = 0.0

    def prepare(self) -> None:
        """Makes a key if there is none, and remembers its public half for after a rotation."""
        if not self.is_from_settings and not self.private_file.exists():
            write_secret(self.private_file, secrets.token_hex(32), replace=False)
        try:
            self.trust(self.signer.public_key)
        except OSError:
            # With its key from the settings, an instance needs no writable disk.
            if not self.is_from_settings:
                raise

    @property
    def signer(self) -> Signer:
        """Follows a rotation without a restart."""
        if not self.is_from_settings and (now := time.monotonic()) >= self._trusted_until:
            try:
                status = self.private_file.stat()
            except FileNotFoundError:
                if self._signer is None:
                    raise
                return self._signer
            if (status.st_ino, status.st_mtime_ns) != self._loaded:
                self._signer = self._load()
                self._loaded = (status.st_ino, status.st_mtime_ns)
            self._trusted_until = now + _TRUST_SECONDS
        assert self._signer is not None
        return self._signer

    def trusted(self) -> dict[str, bytes]:
        signer = self.signer
        try:
            remembered = self._remembered()
        except (OSError, SettingsError):
            remembered = {}
        return {**remembered, **self._configured, signer.key_id: signer.public_key}

    def trust(self, public_key: bytes) -> None:
        keys = self._remembered()
        if key_id_of(public_key) not in keys:
            listed = [key.hex() for key in (*keys.values(), public_key)]
            write_secret(self.public_file, "\n".join(listed))

    def rotate(self, before_use: Callable[[str], None] = lambda _key_id: None) -> Signer:
        """The old private key is gone for good; its public half stays trusted."""
        self.prepare()
        private_key = secrets.token_bytes(32)
        signer = Signer(private_key)
        self.trust(signer.public_key)
        before_use(signer.key_id)
        write_secret(self.private_file, private_key.hex())
        # Once this returns, no worker signs with the old key.
        time.sleep(_TRUST_SECONDS)
        return self.signer

    def _load(self) -> Signer:
        try:
            return Signer(read_signing_key(self.private_file.read_text("utf-8-sig").strip()))
        except ValueError as error:
            raise SettingsError(f"{self.private_file}: {error}.") from None

    def _remembered(self) -> dict[str, bytes]:
        """A list that cannot be read is an error, or `trust` would write over the old keys."""
        try:
            text = self.public_file.read_text("utf-8-sig")
            return read_public_keys(text) if text.strip() else {}
        except FileNotFoundError:
            return {}
        except ValueError as error:
            raise SettingsError(f"{self.public_file}: {error}.") from None
