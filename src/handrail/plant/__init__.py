"""The plant file: its typed model, loading, editing and versioning."""
