"""The gate: a pure function from (plant, proposal, readings, recent commands, now) to a verdict."""
