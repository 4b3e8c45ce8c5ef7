"""The device state cache and the device dialects."""
