"""Runs the commands and goals of alarms and schedules."""
