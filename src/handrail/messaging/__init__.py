"""Signed messages between the roles."""
