"""Evaluates alarm conditions and manages alarm state."""
