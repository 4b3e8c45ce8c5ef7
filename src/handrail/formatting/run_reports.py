"""Summarizes the command outcomes of an alarm's or a schedule's run."""

from collections.abc import Sequence

from handrail.domain.commands import Command, Outcome, RunOutcome
from handrail.formatting.commands import describe_command
from handrail.plant.plant import Plant

_SUCCESS_OUTCOMES = {Outcome.APPLIED, Outcome.ACCEPTED, Outcome.SHADOWED}


def get_run_outcome(commands: Sequence[Command]) -> RunOutcome:
    incomplete = [command for command in commands if command.outcome not in _SUCCESS_OUTCOMES]
    is_pending = all(command.outcome == Outcome.PENDING or command.is_in_progress for command in incomplete)
    return "done" if not incomplete else "pending" if is_pending else "failed"


def format_command_summary(plant: Plant, commands: Sequence[Command]) -> str:
    return "\n".join(describe_command(plant, command, plant.language) for command in commands)


def refresh_report(plant: Plant, report: str, command_summary: str, commands: Sequence[Command]) -> str:
    """Regenerates `command_summary` in `report`, since an approval or late ack may have changed it."""
    before, found, after = (
        report.rpartition(command_summary) if command_summary and commands else ("", "", report)
    )
    return before + format_command_summary(plant, commands) + after if found else report
