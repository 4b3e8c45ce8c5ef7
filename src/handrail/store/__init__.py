"""The tables of the ledger and the history."""
