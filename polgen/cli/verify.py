from __future__ import annotations

from pathlib import Path

import click

from polgen.cli.console import progress, say
from polgen.cli.options import dataset_argument
from polgen.errors import PolgenError, counted, printable


@click.command("verify")
@dataset_argument
def command(dataset: Path) -> None:
    """Check that no file of the dataset in DIR is missing or altered.

    It also looks for stray files among the samples. It exits with 1 if anything is wrong, or if
    the dataset is unfinished. To repair one, run the command that made it again, with --resume.

    \b
      polgen verify data
    """
    from polgen.dataset.manifest import HOW_TO_MEND
    from polgen.dataset.reader import DatasetFolder
    from polgen.dataset.verify import find_damage
    from polgen.questions.store import question_problems

    folder = DatasetFolder(dataset, strict=False)
    count = folder.manifest["count"]
    with progress("Verifying", count * (2 + folder.has_masks), "files") as advance:
        damages = list(find_damage(folder, advance))
    problems = [*map(str, damages), *question_problems(folder)]
    if not problems:
        click.echo(f"{click.format_filename(dataset)} is whole: {counted(count, 'sample')}")
        return
    for problem in problems:
        say(f"error: {printable(problem)}")
    kinds = {damage.kind for damage in damages}
    steps = [HOW_TO_MEND] * bool(kinds - {"stray"})
    steps += ["move the stray files away yourself"] * ("stray" in kinds)
    steps += [f"run 'polgen questions {dataset}' again"] * (len(problems) > len(damages))
    raise PolgenError(f"'{dataset}' has {counted(len(problems), 'problem')}", hint="; ".join(steps))
