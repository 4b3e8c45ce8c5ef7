"""Renders Chat Completions messages as a prompt, and parses model output into a message.

Tool calls are written between <tool_call> tags, as SmolLM3 and Qwen are trained to.
"""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any
from uuid import uuid4

from jinja2 import TemplateError
from jinja2.sandbox import ImmutableSandboxedEnvironment

from handrail.agent.completion import FewShotPrefix
from handrail.agent.local.runtime import LocalModelError

Json = Mapping[str, Any]
_TOOL_CALL = re.compile(r"<tool_call>(.*?)(?:</tool_call>|$)", re.DOTALL)
# These tags only mark spans for training; Jinja itself does not know them.
_GENERATION_TAG = re.compile(r"(?<=\{%)(-?\s*)(end)?generation")
_PLACEHOLDER = "\0"
# Some templates print the date, which would invalidate a cached prefix every day.
_PREFIX_DATE = datetime(2026, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class ChatTemplate:
    source: str
    bos_token: str = ""
    eos_token: str = ""


def render_few_shot(template: ChatTemplate, prefix: FewShotPrefix) -> tuple[str, str]:
    """The text before and after the next input. Each example is a turn of the conversation."""
    messages = [{"role": "system", "content": prefix.instructions}]
    for text, output in prefix.examples:
        messages += [{"role": "user", "content": text}, {"role": "assistant", "content": output}]
    messages.append({"role": "user", "content": _PLACEHOLDER})
    head, _, tail = render_prompt(template, messages, (), _PREFIX_DATE).partition(_PLACEHOLDER)
    return head, tail


def render_prompt(
    template: ChatTemplate, messages: Sequence[Json], tools: Sequence[Json], now: datetime | None = None
) -> str:
    if tools and "<tool_call>" not in template.source:
        raise LocalModelError("The embedded model has no chat template that takes <tool_call> tags.")
    environment = ImmutableSandboxedEnvironment(trim_blocks=True, lstrip_blocks=True)
    try:
        return environment.from_string(_GENERATION_TAG.sub(r"\1\2with", template.source)).render(
            messages=[{"role": message["role"], "content": _format_content(message)} for message in messages],
            tools=[_JsonDict(tool) for tool in tools],
            add_generation_prompt=True,
            enable_thinking=False,
            strftime_now=(now or datetime.now().astimezone()).strftime,
            bos_token=template.bos_token,
            eos_token=template.eos_token,
        )
    except TemplateError as error:
        raise LocalModelError(f"The embedded model's chat template failed: {error}") from error


def parse_reply(text: str) -> dict[str, Any]:
    """A call that is not well-formed stays in the content."""
    calls = []

    def extract_tool_call(match: re.Match[str]) -> str:
        try:
            call = json.loads(match[1])
            function = {"name": call["name"], "arguments": json.dumps(call.get("arguments", {}))}
        except ValueError, KeyError, TypeError:
            return match[0]
        calls.append({"id": f"call-{uuid4()}", "type": "function", "function": function})
        return ""

    message = {"role": "assistant", "content": _TOOL_CALL.sub(extract_tool_call, text).strip() or None}
    return {**message, "tool_calls": calls} if calls else message


class _JsonDict(dict[str, Any]):
    """Prints as JSON in templates that apply `string` to a tool."""

    def __str__(self) -> str:
        return json.dumps(self, ensure_ascii=False)


def _format_content(message: Json) -> str:
    functions = [call["function"] for call in message.get("tool_calls") or ()]
    calls = [
        f'<tool_call>\n{{"name": {json.dumps(f["name"])}, "arguments": {f["arguments"]}}}\n</tool_call>'
        for f in functions
    ]
    return "\n".join(filter(None, [message.get("content"), *calls]))
