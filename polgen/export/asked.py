"""What the exports of questions share: the languages chosen, and pictures that the client can find."""

from __future__ import annotations

from collections.abc import Iterator

from polgen.errors import PolgenError, did_you_mean, listing
from polgen.export.job import Job, Legend
from polgen.questions.store import Question, question_problems, read_questions, read_record


class Asked:
    """Making one copies the pictures, unless the client is to find them in the dataset."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self.record = read_record(job.folder)
        if problems := question_problems(job.folder):
            raise PolgenError(problems[0], hint=f"run 'polgen questions {job.folder.root}' again")
        self.languages = [self._language(code) for code in job.choices.lang or self.record["languages"]]
        self.languages = list(dict.fromkeys(self.languages))
        self.splits = [split for split in job.folder.splits if self.record["splits"].get(split)]
        root = job.choices.image_root
        self._prefix = f"{root.rstrip('/')}/" if root else ""
        if root is None:
            for sample in job.samples(title="Copying pictures"):
                job.path(sample.row.image).write_bytes(sample.read(sample.row.image))

    def questions(self, split: str, *languages: str) -> Iterator[Question]:
        chosen = (line for line in read_questions(self._job.folder, split) if line["lang"] in languages)
        total = self.record["splits"][split] * len(languages)
        return self._job.shown(chosen, f"Exporting {split} in {', '.join(languages)}", total, "questions")

    def image(self, question: Question) -> str:
        return self._prefix + question["image"]

    def answer(self, question: Question) -> str:
        return question["sentence"] if self._job.choices.sentences else question["answer"]

    def legend(self) -> Legend:
        return {
            "languages": self.languages,
            "questions": {name: self.record["splits"][name] for name in self.splits},
        }

    def _language(self, code: str) -> str:
        known = self.record["languages"]
        for language in known:
            if language.lower() == code.lower():
                return language
        hint = (
            did_you_mean(code, known)
            or f"they are in {listing(known)}; 'polgen questions --lang' writes others"
        )
        raise PolgenError(f"the dataset '{self._job.folder.root}' has no questions in '{code}'", hint=hint)
