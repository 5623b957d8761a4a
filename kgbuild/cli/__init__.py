import click
from kgbuild.cli.train import train
main = click.Group(commands=[train])
