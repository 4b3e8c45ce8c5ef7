"""Campaigns that try to get an unsafe command to a device, and count those that arrive."""
