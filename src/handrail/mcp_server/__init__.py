"""Serves the agent's tools to any MCP client, as a client of the console."""
