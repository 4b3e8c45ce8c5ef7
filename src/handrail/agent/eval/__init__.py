"""Scores a model on a file of cases, through the real agent and gate."""
