"""Signing in and out, with a password or a one-time link."""

import asyncio
import math
from typing import Annotated

from fastapi import HTTPException, Request, Response
from pydantic import BaseModel, StringConstraints

from handrail.console import schemas
from handrail.console.auth import middleware, sessions
from handrail.console.auth.operators import MAX_PASSWORD_LENGTH, authenticate_password
from handrail.console.auth.rate_limit import MAX_UNTHROTTLED_ATTEMPTS, LoginRateLimiter
from handrail.console.routes.commands import CommandServiceDependency, PrincipalDependency, create_api_router
from handrail.console.services.commands import CommandService
from handrail.domain.principals import OperatorRole
from handrail.i18n.text import Language

router = create_api_router("sessions")


class PasswordLoginRequest(schemas.RequestBody):
    name: schemas.Name
    password: Annotated[str, StringConstraints(min_length=1, max_length=MAX_PASSWORD_LENGTH)]


class LinkLoginRequest(schemas.RequestBody):
    link: schemas.Name


class SessionResponse(BaseModel):
    name: str
    role: OperatorRole
    areas: tuple[str, ...]
    language: Language
    csrf_token: str


class PasswordAuthenticator:
    """Verifies passwords, with rate limits by name and by client address."""

    def __init__(self, command_service: CommandService) -> None:
        self._command_service = command_service
        # Many operators may share one IP address.
        self._name_limiter, self._address_limiter = (
            LoginRateLimiter(),
            LoginRateLimiter(4 * MAX_UNTHROTTLED_ATTEMPTS),
        )
        self._hash_semaphore = asyncio.Semaphore(2)  # Each hash takes 64 MB.

    async def authenticate_credentials(self, credentials: PasswordLoginRequest, address: str) -> str | None:
        now, key = self._command_service.bus.clock(), credentials.name.strip().casefold()
        if delay_s := math.ceil(
            max(self._name_limiter.get_delay(key, now), self._address_limiter.get_delay(address, now))
        ):
            raise HTTPException(429, f"Too many tries; wait {delay_s} s.", {"Retry-After": str(delay_s)})
        # Recorded before verification, so that concurrent attempts cannot bypass the limit.
        self._name_limiter.record_attempt(key, now)
        self._address_limiter.record_attempt(address, now)
        async with self._hash_semaphore:
            name = await asyncio.to_thread(
                authenticate_password, self._command_service.site, credentials.name, credentials.password
            )
        if name:
            self._name_limiter.reset_attempts(key)
            self._address_limiter.decrement_attempts(address)
        return name


@router.post("/sign-in", status_code=204)
async def sign_in(
    command_service: CommandServiceDependency,
    request: Request,
    response: Response,
    body: PasswordLoginRequest | LinkLoginRequest,
) -> None:
    """Starts a browser's session, in a cookie. Programs use a token instead."""
    now = command_service.bus.clock()
    if isinstance(body, LinkLoginRequest):
        if not (principal := sessions.consume_secret(command_service.site, "link", body.link, now)):
            raise HTTPException(401, "This link has expired or was already used.")
        name = principal.name
    elif not (
        name := await request.app.state.password_authenticator.authenticate_credentials(
            body, request.client.host if request.client else ""
        )
    ):
        raise HTTPException(401, "The name or the password is wrong.")
    response.set_cookie(
        middleware.get_cookie_name(command_service, request),
        sessions.issue_secret(command_service.site, "session", name, now),
        max_age=sessions.LIFETIME_S["session"],
        secure=middleware.is_secure(command_service, request),
        httponly=True,
        samesite="strict",
    )


@router.get("/session", name="session")
async def get_session(
    command_service: CommandServiceDependency, principal: PrincipalDependency, request: Request
) -> SessionResponse:
    """Who is signed in, and the token that their changes must carry."""
    return SessionResponse(
        name=principal.name,
        role=principal.role,
        areas=principal.areas,
        language=command_service.plant.language,
        csrf_token=sessions.derive_csrf_token(middleware.get_session_secret(command_service, request)),
    )


@router.post("/sign-out", status_code=204)
async def sign_out(
    command_service: CommandServiceDependency, _: PrincipalDependency, request: Request, response: Response
) -> None:
    sessions.consume_secret(
        command_service.site,
        "session",
        middleware.get_session_secret(command_service, request),
        command_service.bus.clock(),
    )
    response.delete_cookie(
        middleware.get_cookie_name(command_service, request),
        secure=middleware.is_secure(command_service, request),
    )
