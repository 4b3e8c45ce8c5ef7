"""Verification, search, export and formatting of the audit log."""
