"""The console role: the HTTP API and web UI for requests and approvals."""
