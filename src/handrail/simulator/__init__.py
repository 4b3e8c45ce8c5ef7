"""Simulates the devices of a plant file."""
