"""The read functions and write proposals that every model and interface shares."""
