"""Confirmation of a read-back at the terminal. Input that was typed before the read-back never confirms."""

import shlex
import sys

from handrail.cli.approvals import DecisionAction, decide_request
from handrail.cli.keyboard import discard_typed_input, read_keys
from handrail.cli.output import print_text
from handrail.client import Answer, Client, Command

_DECISIONS: dict[str, DecisionAction] = {
    **dict.fromkeys(("y", "yes", "s", "si", "sí"), "approve"),
    **dict.fromkeys(("n", "no"), "cancel"),
}


def find_unconfirmed_command(answer: Answer) -> Command | None:
    """Returns the first unconfirmed command. Confirming it confirms its entire request."""
    return next((command for command in answer["commands"] if command["awaits_confirmation"]), None)


def prompt_for_key(client: Client, command: Command, conversation: str) -> None:
    """For `ask`, which reads no further message, so a single key is unambiguous."""
    if sys.stdin.isatty() and sys.stdout.isatty():
        discard_typed_input()
        if decision := _DECISIONS.get(read_keys("[y/s] confirm, [n] cancel: ").strip().lower()):
            decide_request(client, command["id"], decision)
            return
    ask_command = shlex.join(["handrail", "ask", "--conversation", conversation, "yes"])
    print_text(
        f"Nothing was sent. To confirm, run `handrail approve {command['id'][:8]}` or `{ask_command}`."
    )


def prompt_for_message(command: Command) -> None:
    """For `chat`. The answer is the next whole line, since "sube" and "stop" also start with `s`."""
    if not sys.stdin.isatty():
        print_text(f"To confirm, send “yes” as the next line, or run `handrail approve {command['id'][:8]}`.")
        return
    if discard_typed_input():
        print_text("Input typed before the read-back was discarded.", "dim")
    print_text("y or s, then Enter, confirms; n cancels. Any other message is a new request.", "dim")
