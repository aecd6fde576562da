"""`gistkey train`."""

from collections.abc import Iterator
from typing import Any

import click

import gistkey
from gistkey.cli import options
from gistkey.cli.messages import say, show
from gistkey.readers import Tally


@click.command("train")
@options.inputs_argument
@click.option("-o", "--output", required=True, metavar="MODEL.npz", help="The model to write.")
@click.option(
    "--style",
    metavar="STYLE",
    help=f"Start from {', '.join(options.STYLES)} or blend. [default: the best]",
)
@options.language_option
@click.option(
    "--seed", type=click.IntRange(0), default=0, help="Chooses the documents that are kept aside."
)
@options.reading_options
def command(
    inputs: tuple[str, ...],
    output: str,
    style: str | None,
    seed: int,
    settings: dict[str, Any],
    reading: dict[str, Any],
) -> None:
    """Adapt the ranker to your own keywords.

    It needs 100 or more documents that have them. Some are kept aside, and the model never does
    worse on those than the style that it started from.

    \b
      gistkey train scopus.csv -o model.npz
      gistkey extract new.csv --method model.npz
    """
    tally = Tally()

    def documents() -> Iterator[gistkey.Document]:
        yield from found
        say(f"{tally} Training...")

    found = gistkey.read(inputs, tally=tally, **reading)
    training = gistkey.train(documents(), output, style=style, seed=seed, inputs=inputs, **settings)
    show(str(training))
    say(f"Wrote {output}. Use it with --method {output}")
