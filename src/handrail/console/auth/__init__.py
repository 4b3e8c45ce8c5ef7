"""Operators, sessions and the checks on every HTTP request."""
