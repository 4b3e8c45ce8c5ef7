import json
import re
from pathlib import Path

import pytest
from cryptography.exceptions import InvalidSignature

from handrail.messaging.messages import ROUTES
from handrail.messaging.signing import Signer, create_missing_keys

PROTOCOL_DOCUMENT = (Path(__file__).parents[2] / "docs/protocol.md").read_text(encoding="utf-8")


def test_documented_example_verifies_a_control_signature(tmp_path):
    example = {}
    exec(re.search(r"```python\n(.*?)```", PROTOCOL_DOCUMENT, re.DOTALL)[1], example)
    create_missing_keys(tmp_path)
    keys = {
        key["kid"]: key["x"].encode() for key in json.loads((tmp_path / "public.json").read_text())["keys"]
    }
    command, verify_message = {"value": 55, "reason": 'frío ,"sig":"'}, example["verified"]
    message = Signer(tmp_path, "control").sign("a/cmd", command, 0)

    assert verify_message(message, "a/cmd", keys["control"]) == command
    with pytest.raises(InvalidSignature):
        verify_message(message.replace(b":55", b":85"), "a/cmd", keys["control"])
    with pytest.raises(ValueError, match="another topic"):
        verify_message(message, "b/cmd", keys["control"])


@pytest.mark.parametrize("route", ROUTES.values(), ids=lambda route: route.topic)
def test_protocol_document_lists_every_topic_with_its_signers(route):
    assert f"| `{route.topic}` | {', '.join(route.signers)} |" in PROTOCOL_DOCUMENT
