"""Browser sessions and one-time sign-in links. They persist across restarts, stored only as hashes."""

import secrets
from pathlib import Path
from typing import Literal

import msgspec

from handrail.console.auth.operators import Operator, edit_table, hash_secret, load_operators, load_table
from handrail.domain.principals import Principal
from handrail.plant.site import Site

SecretKind = Literal["session", "link"]
LIFETIME_S: dict[SecretKind, int] = {"session": 12 * 3600, "link": 15 * 60}


class SessionRecord(msgspec.Struct, frozen=True):
    kind: SecretKind
    name: str
    security_stamp: str = msgspec.field(name="stamp")
    expires_at: float

    def resolve_principal(
        self, kind: SecretKind, operators: dict[str, Operator], now: float
    ) -> Principal | None:
        operator = operators.get(self.name)
        if (
            operator
            and operator.security_stamp == self.security_stamp
            and self.kind == kind
            and now < self.expires_at
        ):
            return operator.to_principal(self.name)
        return None


def issue_secret(site: Site, kind: SecretKind, name: str, now: float) -> str:
    secret = secrets.token_urlsafe(32)
    with edit_table(_get_sessions_path(site), SessionRecord) as records:
        for key in [key for key, record in records.items() if record.expires_at <= now]:
            del records[key]
        records[hash_secret(secret)] = SessionRecord(
            kind, name, load_operators(site)[name].security_stamp, now + LIFETIME_S[kind]
        )
    return secret


def create_sign_in_link(site: Site, name: str, now: float) -> str:
    # The secret is in the URL fragment, so proxies do not log it and link previews cannot consume it.
    return f"{get_public_url(site)}/#/link/{issue_secret(site, 'link', name, now)}"


def get_public_url(site: Site) -> str:
    return site.plant.console.url or site.console_url


def authenticate_session(site: Site, secret: str, now: float) -> Principal | None:
    record = load_table(_get_sessions_path(site), SessionRecord).get(hash_secret(secret))
    return record.resolve_principal("session", load_operators(site), now) if record else None


def consume_secret(site: Site, kind: SecretKind, secret: str, now: float) -> Principal | None:
    """Invalidates `secret`, and returns its principal if it was valid."""
    if hash_secret(secret) not in load_table(
        _get_sessions_path(site), SessionRecord
    ):  # An unknown secret causes no write.
        return None
    with edit_table(_get_sessions_path(site), SessionRecord) as records:
        record = records.pop(hash_secret(secret), None)
    return record.resolve_principal(kind, load_operators(site), now) if record else None


def derive_csrf_token(session_secret: str) -> str:
    return hash_secret(f"csrf {session_secret}")


def _get_sessions_path(site: Site) -> Path:
    return site.data / "sessions.json"
