"""Localized text."""
