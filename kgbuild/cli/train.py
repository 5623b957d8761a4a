from pathlib import Path
import click, time
@click.command()
@click.argument("data", nargs=-1, type=Path)
@click.option("--lang")
@click.option("--dev", type=Path)
@click.option("--from", "start", type=Path)
@click.option("--out", type=Path)
@click.option("--frozen-epochs", type=int)
@click.option("--full-epochs", type=int)
def train(data, lang, dev, start, out, frozen_epochs, full_epochs):
    from kgbuild.training.dualoie.trainer import Plan, train
    from kgbuild.training.labels import read_labels
    train(read_labels(data, lang), read_labels([dev], lang), Plan(start, frozen_epochs, full_epochs), out, "auto", lambda m: print(time.strftime("%X"), m, flush=True))
