import json

import pytest

from handrail.agent.completion import FewShotPrefix
from handrail.agent.local.chat import ChatTemplate, parse_reply, render_few_shot, render_prompt
from handrail.errors import HandrailError

CALL = '<tool_call>\n{"name": "set_fan", "arguments": {"pct": 55}}\n</tool_call>'
TOOL = {"type": "function", "function": {"name": "set_fan", "strict": True}}


def test_a_call_is_parsed_and_shown_to_the_model_again_as_it_wrote_it():
    template = ChatTemplate(
        "{# <tool_call> #}{{ tools[0] | string }}|"
        "{% generation %}{{ messages[0].content }}{% endgeneration %}"
    )
    message = parse_reply(CALL)
    assert message["content"] is None
    assert message["tool_calls"][0]["function"] == {"name": "set_fan", "arguments": '{"pct": 55}'}
    assert render_prompt(template, [message], [TOOL]) == f"{json.dumps(TOOL)}|{CALL}"


@pytest.mark.parametrize("text", [CALL[:40], "<tool_call>[1]</tool_call>", "<tool_call>{}</tool_call>"])
def test_a_broken_call_stays_text(text):
    assert parse_reply(text) == {"role": "assistant", "content": text.strip()}


def test_tools_are_never_dropped_silently():
    with pytest.raises(HandrailError, match="no chat template that takes"):
        render_prompt(ChatTemplate("{{ messages }}"), [{"role": "user", "content": "hi"}], [TOOL])


def test_few_shot_examples_become_turns_with_a_fixed_date():
    template = ChatTemplate(
        "{{ strftime_now('%Y') }}{% for m in messages %}<{{ m.role }}>{{ m.content }}.{% endfor %}<assistant>"
    )
    assert render_few_shot(template, FewShotPrefix("Add", (("1+1", "2"),), "Sum")) == (
        "2026<system>Add.<user>1+1.<assistant>2.<user>",
        ".<assistant>",
    )
