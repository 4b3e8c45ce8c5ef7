"""The sets of cases that `handrail eval` is scored on."""
