"""The watch role: history, alarms and schedules."""
