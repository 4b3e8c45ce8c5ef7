"""Reads trend files, runs the detectors on them, and writes the report."""
