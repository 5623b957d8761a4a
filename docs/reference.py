"""Print the command reference: python docs/reference.py > docs/commands.md"""

import click

from kgbuild.cli import main


def reference():
    top = click.Context(main, info_name="kgbuild", terminal_width=104, **main.context_settings)
    parts = ["# Commands\n\nWritten from `--help` by `docs/reference.py`.", f"```text\n{top.get_help()}\n```"]
    for name in main.list_commands(top):
        context = click.Context(main.get_command(top, name), top, name)
        parts.append(f"## kgbuild {name}\n\n```text\n{context.get_help()}\n```")
    return "\n\n".join(parts)


if __name__ == "__main__":
    print(reference())
