"""Notifications through Apprise. They link to the web UI; opening the link makes no decision."""

from collections.abc import Sequence

from handrail.console.channels import formatting
from handrail.console.services.commands import CommandService
from handrail.domain.commands import Command
from handrail.runtime.notifications import NotificationSender

MAX_BODY_LENGTH = 1500


class AppriseChannel:
    def __init__(self, command_service: CommandService) -> None:
        self._command_service, self._sender = command_service, NotificationSender(command_service.site)
        self._notified_request_ids: set[str] = set()
        # At-least-once delivery: every request that is pending at startup is sent, possibly again.
        for request_id in dict.fromkeys(
            command.request_id for command in command_service.ledger.list_pending_commands()
        ):
            self.handle_request_change(command_service.ledger.list_request_commands(request_id))

    def handle_request_change(self, commands: Sequence[Command]) -> None:
        site, request_id = self._command_service.site, commands[0].request_id
        if not formatting.filter_pending_approvals(commands):
            self._notified_request_ids.discard(request_id)
        elif request_id not in self._notified_request_ids:
            self._notified_request_ids.add(request_id)
            language = site.plant.language
            body = formatting.format_approval_message(site, commands, language)
            body = body if len(body) <= MAX_BODY_LENGTH else f"{body[:MAX_BODY_LENGTH]}…"
            self.send_notification(
                f"{formatting.APPROVAL_TITLE[language]} · {site.plant.name}",
                f"{body}\n{formatting.build_approval_url(site, request_id)}",
                None,
            )

    def send_notification(self, title: str, body: str, device: str | None) -> None:
        self._sender.enqueue_notification(title, body)

    async def run(self) -> None:
        await self._sender.run()
