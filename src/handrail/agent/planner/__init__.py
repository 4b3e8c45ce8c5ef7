"""Lets a small model write a short plan, which code interprets."""
