"""Static checks that find automations which the gate would never pass."""
