"""Chat channels that notify operators of pending approvals and alarms."""
