"""`0.1-proposals.jsonl` holds audit entries that release 0.1 wrote under `0.1-proposals.yaml`.

Its gate parsed each request's text. The entries cover an automatic order, a question, a vague and tainted
order, ordered steps, a temporary change, an undo past a rate limit, `max_pending` and a schedule's goal.
"""

import json
from pathlib import Path

from handrail.control.replay import replay_proposals
from handrail.plant.loader import parse_plant
from handrail.store.ledger import AuditEntry

PLANT = Path(__file__).with_name("0.1-proposals.yaml").read_text(encoding="utf-8")
LINES = Path(__file__).with_name("0.1-proposals.jsonl").read_text(encoding="utf-8").splitlines()
ENTRIES = [AuditEntry(*json.loads(line)) for line in LINES]


def test_unchanged_plant_file_replays_with_no_difference():
    result = replay_proposals(parse_plant(PLANT), ENTRIES)
    assert (result.verdict_count, result.changed, result.unknown) == (16, [], [])


def test_stricter_plant_file_still_changes_a_legacy_verdict():
    result = replay_proposals(parse_plant(PLANT.replace("max_step: 10", "max_step: 4")), ENTRIES)
    first = result.changed[0]
    assert (first.command.request_text, first.command.decision) == ("Set ahu-1 to 55", "auto")
    assert first.decision == "needs_approval"
