"""The command line. A command imports its heavy parts only when it runs."""

import io
import pkgutil
import signal
import sys
import threading
from importlib import import_module
from typing import Any, cast

import click

from kgbuild.cli import commands
from kgbuild.core.errors import KgbuildError


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name for module in pkgutil.iter_modules(commands.__path__)]

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name not in self.list_commands(ctx):
            return None
        return cast(click.Command, getattr(import_module(f"{commands.__name__}.{name}"), name))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KgbuildError as fault:
            raise click.ClickException(str(fault)) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(package_name="kgbuild")
def main() -> None:
    """Turn English, Chinese and Korean documents into an RDF knowledge graph."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")  # whatever the locale, or offsets would shift
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # so that drafts are removed
