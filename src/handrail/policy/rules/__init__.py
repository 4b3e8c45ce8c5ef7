"""The gate's rules."""
