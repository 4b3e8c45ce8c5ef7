"""Lists and calls tools through the console's API. Every call blocks, and no tool approves a command."""

from typing import Any

from handrail.client import Client, ConsoleError
from handrail.tools.proposals import PROPOSE_CHANGES
from handrail.tools.specs import GET_COMMAND, is_read_tool

_GET_COMMAND_DEFINITION = {
    "name": GET_COMMAND,
    "description": "The current state of a command, such as one that waited for approval.",
    "input_schema": {
        "type": "object",
        "properties": {"id": {"type": "string", "description": "The command's id."}},
        "required": ["id"],
        "additionalProperties": False,
    },
    "read_only": True,
}
# A dry run creates no command, so its id and outcome would mislead a model.
_PREVIEW_FIELDS = ("device", "action", "value", "decision", "reason", "summary")
_COMMAND_FIELDS = ("id", *_PREVIEW_FIELDS, "outcome")


def list_tools(client: Client) -> list[dict[str, Any]]:
    return [_GET_COMMAND_DEFINITION, *client.get("tools")]


def call_tool(client: Client, name: str, arguments: dict[str, Any]) -> dict[str, Any]:
    try:
        result: dict[str, Any] = client.post("tools/call", tool=name, arguments=arguments)
    except ConsoleError as error:
        return {"error": str(error)}
    if name == PROPOSE_CHANGES:
        fields = _PREVIEW_FIELDS if result["dry_run"] else _COMMAND_FIELDS
        return result | {"commands": [_select_fields(command, fields) for command in result["commands"]]}
    return result if is_read_tool(name) else _select_fields(result, _COMMAND_FIELDS)


def is_failure(result: dict[str, Any]) -> bool:
    """A partly rejected request is not a failure, because a retry would repeat the accepted changes."""
    commands = result.get("commands") or [result]
    all_rejected = all(command.get("decision") == "rejected" for command in commands)
    return "error" in result or (all_rejected and not result.get("dry_run"))


def _select_fields(command: Any, fields: tuple[str, ...]) -> dict[str, Any]:
    return {field: command[field] for field in fields}
