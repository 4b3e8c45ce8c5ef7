"""The embedded model: `cache` downloads and converts it once, and `engine` runs it with llama.cpp."""
