"""Opens an HTTP server's socket before startup, so that a port in use gives a clear error."""

import socket

from handrail.errors import HandrailError


def open_listener(host: str, port: int, setting_name: str) -> socket.socket:
    """`setting_name` is the option or key that configured the address, for the error message."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host.strip("[]"), port), family=family)
    except (OSError, OverflowError) as error:
        raise HandrailError(f"Cannot listen on {host}:{port} ({error}); change {setting_name}.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Accepted sockets inherit it.
    return listener
