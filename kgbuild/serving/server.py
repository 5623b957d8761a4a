"""Listen, and serve until stopped."""

import errno
import logging
import os
import socket
from collections.abc import Callable
from ipaddress import ip_address
from pathlib import Path

import uvicorn

from kgbuild.core.errors import KgbuildError
from kgbuild.serving.app import LARGEST_REQUEST, application
from kgbuild.serving.database import opened
from kgbuild.serving.workers import Limits


def serve(graph: Path, host: str, port: int, limits: Limits, ready: Callable[[str, bool], None]) -> None:
    """`ready` gets the server's URL, and whether only this machine can reach it."""
    os.environ["PYTHONSAFEPATH"] = "1"  # or workers would import from the user's working folder
    logging.getLogger("asyncio").setLevel(logging.ERROR)  # it may warn when a worker is killed
    # The port comes first, so that a port in use does not cost the reading of a large graph.
    with _listening(host, port) as listener, opened(graph) as database:
        address, port = listener.getsockname()[:2]
        is_private = ip_address(address).is_loopback
        name = f"[{host}]" if ":" in host else host
        # A web page can point a name of its own at the loopback address (DNS rebinding).
        hosts = [name, "localhost", "127.0.0.1", "[::1]"] if is_private else ["*"]
        config = uvicorn.Config(
            application(database, graph.resolve().name, limits, hosts),
            http="h11",
            ws="none",
            lifespan="off",
            log_level="warning",
            h11_max_incomplete_event_size=LARGEST_REQUEST,
            timeout_graceful_shutdown=1,
        )
        ready(f"http://{name}:{port}/", is_private)
        uvicorn.Server(config).run([listener])


def _listening(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as fault:
        if getattr(fault, "errno", None) == errno.EADDRINUSE:
            raise KgbuildError(
                f"Port {port} on {host} is in use. Stop its program, or choose another with --port."
            ) from None
        raise KgbuildError(
            f"Cannot listen on {host}, port {port}: {fault}. Check --host and --port."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # asyncio skips this on a given socket
    return listener
