"""Builds the approval request for a pending command."""

from handrail.domain.commands import Command
from handrail.messaging.messages import ApprovalRequest
from handrail.plant.plant import Plant
from handrail.plant.readings import ReadingLookup


def build_approval_request(plant: Plant, command: Command, read: ReadingLookup) -> ApprovalRequest:
    # The device may have been removed from the plant file between proposal and confirmation.
    points = plant.get_kind(command.device).points if command.device in plant.devices else {}
    return ApprovalRequest(
        id=command.id,
        device=command.device,
        action=command.action,
        value=command.value,
        decision=command.decision,
        reason=command.reason,
        model_reason=command.model_reason,
        request_text=command.request_text,
        requester=command.requester.name,
        request_id=command.request_id,
        state={point: read(command.device, point) for point in points},
        expires_at=int((command.expires_at or 0) * 1000),
    )
