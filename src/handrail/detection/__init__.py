"""Fault detectors, for live readings and for trend files."""
