"""What the exports of questions share: the languages chosen, and pictures that the client can find."""

from __future__ import annotations

from collections.abc import Iterator

from polgen.errors import PolgenError, did_you_mean, listing
from polgen.export.job import Job, Legend
from polgen.questions.store import Question, read_questions, read_record


class QuestionExport:
    """Making one copies the pictures, unless the client is to find them in the dataset."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self.record = read_record(job.source)
        self.languages = [self._language(code) for code in job.options.lang or self.record["languages"]]
        self.languages = list(dict.fromkeys(self.languages))
        self.splits = [split for split in job.source.splits if self.record["splits"].get(split)]
        root = job.options.image_root
        self._prefix = f"{root.rstrip('/')}/" if root else ""
        if root is not None:
            job.source.check_samples(job.source.numbers())
        else:
            for sample in job.samples(title="Copying pictures"):
                job.path(sample.image_path).write_bytes(sample.png)

    def questions(self, split: str, *languages: str) -> Iterator[Question]:
        chosen = (
            line for line in read_questions(self._job.source, split, self.record) if line["lang"] in languages
        )
        total = self.record["splits"][split] * len(languages)
        return self._job.shown(chosen, f"Exporting {split} in {', '.join(languages)}", total, "questions")

    def image(self, question: Question) -> str:
        return self._prefix + question["image"]

    def answer(self, question: Question) -> str:
        return question["sentence"] if self._job.options.sentences else question["answer"]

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
        raise PolgenError(f"the dataset '{self._job.source.name}' has no questions in '{code}'", hint=hint)
