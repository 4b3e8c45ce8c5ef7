"""The control role: gate, ledger and dispatcher."""
