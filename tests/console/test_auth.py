"""Authentication and request validation over HTTP."""

import re
import time

import pytest

from handrail.console.auth import operators, sessions
from handrail.console.auth.rate_limit import MAX_DELAY_S, MAX_UNTHROTTLED_ATTEMPTS, LoginRateLimiter

PASSWORD = "a long enough phrase"


@pytest.fixture
def approver_account(console):
    operators.add_operator(console.site, "ana", "approver", password=PASSWORD)


async def sign_in(client, password=PASSWORD, name="ana", **headers):
    return await client.post("/api/sign-in", json={"name": name, "password": password}, headers=headers)


async def test_non_public_routes_return_401_without_authentication(anonymous_client):
    paths = (await anonymous_client.get("/openapi.json")).json()["paths"]
    assert {"/api/ask", "/api/live", "/api/audit/export", "/api/alarms"} <= paths.keys()
    for path, methods in paths.items():
        for method, operation in methods.items():
            is_open = path in ("/api/health", "/api/sign-in")
            assert ("security" not in operation) == is_open, path
            for headers in ({}, {"Authorization": "Bearer wrong"}):
                response = await anonymous_client.request(method, re.sub("{.*?}", "x", path), headers=headers)
                assert (response.status_code == 401) != is_open, path


async def test_mutation_with_a_cookie_requires_csrf_token_and_same_origin(anonymous_client, approver_account):
    await sign_in(anonymous_client)
    token = {"X-CSRF-Token": (await anonymous_client.get("/api/session")).json()["csrf_token"]}
    for headers in ({}, {"X-CSRF-Token": "0" * 64}, token | {"Origin": "http://other.example"}):
        assert (await anonymous_client.post("/api/sign-out", headers=headers)).status_code == 403
    assert (await sign_in(anonymous_client, Origin="null")).status_code == 403
    saved_cookies = dict(anonymous_client.cookies)
    assert (await anonymous_client.post("/api/sign-out", headers=token)).status_code == 204
    anonymous_client.cookies.update(saved_cookies)
    assert (await anonymous_client.get("/api/me")).status_code == 401


async def test_session_cookie_is_http_only_same_site_and_secure_behind_https(
    anonymous_client, approver_account
):
    plain = (await sign_in(anonymous_client)).headers["set-cookie"]
    assert "HttpOnly" in plain
    assert "SameSite=strict" in plain
    proxied = await sign_in(anonymous_client, Host="plant.example.com", Origin="https://plant.example.com")
    assert proxied.headers["set-cookie"].startswith("__Host-")
    assert "Secure" in proxied.headers["set-cookie"]


async def test_unknown_host_header_is_rejected(anonymous_client):
    allowed_hosts = ("localhost:8400", "[::1]:8400", "Console.LAN", "plant.example.com")
    for host in (*allowed_hosts, "other.example", "localhost.other.example", "[broken"):
        response = await anonymous_client.get("/", headers={"Host": host})
        assert response.status_code == (200 if host in allowed_hosts else 400), host
        assert "default-src 'none'" in response.headers["content-security-policy"]
        assert "unsafe" not in response.headers["content-security-policy"]


async def test_sign_in_is_rate_limited_equally_for_known_and_unknown_names(
    anonymous_client, approver_account
):
    for name in ("ana", "nobody"):
        statuses = [
            (await sign_in(anonymous_client, "wrong", name)).status_code
            for _ in range(MAX_UNTHROTTLED_ATTEMPTS)
        ]
        assert statuses == [401] * MAX_UNTHROTTLED_ATTEMPTS
        throttled_response = await sign_in(anonymous_client, PASSWORD, name.upper())
        assert (throttled_response.status_code, throttled_response.headers["retry-after"] in "12") == (
            429,
            True,
        )


def test_sign_in_delay_doubles_up_to_the_maximum():
    limiter, delays = LoginRateLimiter(), []
    for _ in range(2000):
        limiter.record_attempt("ana", 0)
        delays.append(limiter.get_delay("ana", 0))
    assert delays[:8] == [0, 0, 0, 0, 2, 4, 8, 16]
    assert (delays[-1], limiter.get_delay("ana", MAX_DELAY_S), limiter.get_delay("ben", 0)) == (
        MAX_DELAY_S,
        0,
        0,
    )


async def test_first_operator_has_no_password_and_secrets_are_stored_hashed(
    console, anonymous_client, approver_account
):
    first = operators.get_local_operator_name(console.site)
    assert (await sign_in(anonymous_client, first, first)).status_code == 401
    (session,) = (await sign_in(anonymous_client)).cookies.values()
    stored = (
        operators.get_operators_path(console.site).read_text()
        + (console.site.data / "sessions.json").read_text()
    )
    assert "$argon2id$" in stored
    assert not any(
        secret in stored for secret in (PASSWORD, session, console.site.token_file.read_text().strip())
    )


async def test_session_is_invalidated_by_password_change_or_account_recreation(
    console, anonymous_client, approver_account
):
    await sign_in(anonymous_client)
    with operators.edit_operators(console.site) as operator_table:
        operator_table["ana"].set_password(PASSWORD)
    assert (await anonymous_client.get("/api/me")).status_code == 401
    await sign_in(anonymous_client)
    assert (await anonymous_client.get("/api/me")).status_code == 200
    with operators.edit_operators(console.site) as operator_table:
        del operator_table["ana"]
    operators.add_operator(console.site, "ana", "approver")
    assert (await anonymous_client.get("/api/me")).status_code == 401


async def test_links_and_sessions_expire_and_are_not_interchangeable(console, approver_account):
    site, now = console.site, time.time()
    link, session = (sessions.issue_secret(site, kind, "ana", now) for kind in ("link", "session"))
    assert sessions.authenticate_session(site, link, now) is None
    assert sessions.consume_secret(site, "link", link, now + sessions.LIFETIME_S["link"]) is None
    assert sessions.authenticate_session(site, session, now).name == "ana"
    assert sessions.authenticate_session(site, session, now + sessions.LIFETIME_S["session"]) is None
    assert sessions.consume_secret(site, "link", session, now) is None


async def test_revoking_a_token_ends_its_live_stream(console, anonymous_client, approver_account):
    with operators.edit_operators(console.site) as operator_table:
        headers = {"Authorization": f"Bearer {operator_table['ana'].issue_token('wall')}"}
    async with anonymous_client.stream("GET", "/api/live", headers=headers) as stream:
        lines = stream.aiter_lines()
        assert await anext(lines) == "event: hello"
        with operators.edit_operators(console.site) as operator_table:
            operator_table["ana"].tokens.clear()
        assert len([line async for line in lines]) < 10
    assert (await anonymous_client.get("/api/me", headers=headers)).status_code == 401


async def test_malformed_sign_in_returns_a_json_error(anonymous_client):
    json = {"Content-Type": "application/json"}
    for body, status in ((b"{", 422), (b"[]", 422), (rb'{"link": "\ud800"}', 422), (b" " * 70_000, 413)):
        response = await anonymous_client.post("/api/sign-in", content=body, headers=json)
        assert (response.status_code, list(response.json())) == (status, ["error"])


async def test_pause_and_resume_without_a_body_apply_to_the_whole_plant(system):
    assert [pause["device"] for pause in (await system.http.post("pause")).json()] == [None]
    assert (await system.http.post("resume")).json() == []
