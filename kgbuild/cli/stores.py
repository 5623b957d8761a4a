"""What the commands that read or write a store share."""

import os
from collections.abc import Callable
from typing import Any, TypeVar
from urllib.parse import urlsplit

import click

Command = TypeVar("Command", bound=Callable[..., Any])


def text(argument: str) -> str:
    """An argument's type. Bytes that the locale cannot decode are read as UTF-8."""
    return argument.encode(errors="surrogateescape").decode(errors="replace")


def server_options(timeout: float) -> Callable[[Command], Command]:
    user = click.option(
        "--user",
        envvar="KGBUILD_USER",
        metavar="NAME",
        help="Log in to the server. The password is read from KGBUILD_PASSWORD, or asked for.",
    )
    seconds = click.option(
        "--timeout",
        type=click.FloatRange(0, 10**6, min_open=True),
        default=timeout,
        metavar="SECONDS",
        help="How long to wait for each of the server's answers.",
    )
    return lambda command: user(seconds(command))


only_graph = click.option("--graph", type=text, metavar="IRI", help="Read only this named graph, not all.")


def password_for(location: str, user: str | None) -> str | None:
    try:
        url = urlsplit(location)
    except ValueError:
        return None  # the store's client says what is wrong with it
    user = user or url.username
    if not url.netloc or not user or url.password:
        return None
    if (password := os.environ.get("KGBUILD_PASSWORD")) is not None:
        return password
    return str(click.prompt(f"Password for {user}", hide_input=True, err=True))
