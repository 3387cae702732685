"""Where a study's questions and pictures come from: a dataset, or a run of `polgen eval`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Protocol, cast

from polgen import bundled
from polgen.dataset.checksums import file_digest
from polgen.dataset.reader import DatasetFolder
from polgen.errors import PolgenError, Source, listing
from polgen.evaluation.comparison import check_same_problems
from polgen.evaluation.runs import RECORD, ReplyLine, Run, read_run
from polgen.questions.store import Question, read_record
from polgen.sample import SampleSource
from polgen.scoring.marks import questions_by_key
from polgen.yaml_source import read_yaml

Key = tuple[str, str]  # a question's id and language


class QuestionSet(Protocol):
    splits: Sequence[str]

    def questions(self, languages: Sequence[str]) -> dict[Key, Question]:
        """All of them. It is an error if one of `languages` has none."""

    def identity(self) -> object:
        """Changes with the pictures."""

    def image_ids(self, split: str | None) -> set[str]: ...

    def check(self, image_ids: Iterable[str]) -> None: ...

    def png(self, image_id: str) -> bytes: ...

    def unstated_rules(self, lang: str) -> str:
        """What people must be told with a question that is from before there were briefings."""

    def replies(self, run: Run) -> dict[Key, str]:
        """Those of a run that asked these very questions."""


def open_questions(folder: Path) -> QuestionSet:
    if not folder.exists() and str(folder) in (*bundled.tasks(), *bundled.suites()):
        hint = f"for people to solve its problems, run 'polgen eval-people {folder} --out people'"
        raise PolgenError(f"'{folder}' is bundled, and is not a dataset or a run", hint=hint)
    return (
        RunQuestions(read_run(folder))
        if (folder / RECORD).is_file()
        else DatasetQuestions(DatasetFolder(folder))
    )


class DatasetQuestions:
    def __init__(self, dataset: SampleSource) -> None:
        self._dataset = dataset
        self.splits: Sequence[str] = list(dataset.splits)

    def questions(self, languages: Sequence[str]) -> dict[Key, Question]:
        return questions_by_key(self._dataset, languages)

    def identity(self) -> object:
        return read_record(self._dataset)["dataset"]

    def image_ids(self, split: str | None) -> set[str]:
        return {row.id for row in self._dataset.rows(split)}

    def check(self, image_ids: Iterable[str]) -> None:
        for image_id in image_ids:
            self._dataset.sample(int(image_id))

    def png(self, image_id: str) -> bytes:
        return self._dataset.sample(int(image_id), lazy=True).png

    def unstated_rules(self, lang: str) -> str:
        """Today's briefings of the bundled worlds that the dataset uses, if it has not changed them."""
        used, texts = self._dataset.manifest["sources"].values(), []
        for grammar in bundled.grammars().values():
            words = grammar.with_suffix(f".{lang}.yaml")
            if file_digest(grammar) in used and words.is_file():
                sections = {
                    key.text(): own for key, own in read_yaml(Source.read(words), "a word file").items()
                }
                if "briefings" in sections:
                    texts += [own.text().strip() for _, own in sections["briefings"].items()]
        return "\n\n".join(dict.fromkeys(texts))

    def replies(self, run: Run) -> dict[Key, str]:
        message = f"'{run.folder}' replies to problems of its own, and not to the dataset's questions"
        raise PolgenError(message, hint="give the run in the dataset's place too")


class RunQuestions:
    """The problems that have a reply, but for twins. People are shown the prompt that the model was."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._pictures = {line["picture"]: line for line in run.originals}
        self.splits: Sequence[str] = ["test"]

    def questions(self, languages: Sequence[str]) -> dict[Key, Question]:
        asked = self._run.record["settings"]["lang"]
        for lang in languages:
            if lang not in asked:
                raise PolgenError(
                    f"the run has no problems in '{lang}'", hint=f"they are in {listing(asked)}"
                )
        return {(line["id"], line["lang"]): _as_question(line) for line in self._run.originals}

    def identity(self) -> object:
        return list(self._pictures)

    def image_ids(self, split: str | None) -> set[str]:
        if split not in (None, *self.splits):
            raise PolgenError(f"the run has no split '{split}'", hint="all its problems are of 'test'")
        return set(self._pictures)

    def check(self, image_ids: Iterable[str]) -> None:
        for image_id in image_ids:
            self.png(image_id)

    def png(self, image_id: str) -> bytes:
        return self._run.png(self._pictures[image_id])

    def unstated_rules(self, lang: str) -> str:
        return ""

    def replies(self, run: Run) -> dict[Key, str]:
        check_same_problems(self._run, run)
        return {(line["id"], line["lang"]): line["reply"] for line in run.originals}


def _as_question(line: ReplyLine) -> Question:
    briefing, question, instructions = line["prompt"].rpartition(line["question"])
    found = Question(
        id=line["id"],
        image_id=line["picture"],
        image="",
        lang=line["lang"],
        family=line["family"],
        briefing=briefing.strip(),
        question=question + instructions,
        answer=line["answer"],
        sentence=line["sentence"],
        options=line["options"],
        program=[],
    )
    return cast(Question, {**found, "choices": line["choices"], "synonyms": line["synonyms"]})
