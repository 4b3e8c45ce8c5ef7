"""Drafts plant-file entries from the messages on a broker."""
