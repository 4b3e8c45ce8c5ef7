"""The operations that the API, the page and the chat channels share."""
