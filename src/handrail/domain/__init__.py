"""The types that all roles share."""
