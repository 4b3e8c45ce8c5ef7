"""Fault conditions of air handling units."""
