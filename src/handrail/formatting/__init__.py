"""Localized text for commands, readings and replies."""
