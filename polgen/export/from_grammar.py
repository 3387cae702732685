"""Exports the samples that `generate` would write, and leaves no dataset's folder."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from polgen.dataset.checksums import file_digest
from polgen.dataset.index import sorted_classes
from polgen.dataset.reader import DatasetFolder
from polgen.dataset.writer import DatasetWriter
from polgen.errors import OptionError, PolgenError, Warn
from polgen.export.exporting import Exported, format_module, staged_job, write_legend
from polgen.export.formats import FORMATS, ExportOptions
from polgen.export.job import Job, numbered
from polgen.export.origin import Origin, write_origin
from polgen.export.shard_folder import ShardFolder, ShardResult, draft_path, run_task, shard_path
from polgen.export.shards import ShardFormat, ShardWriter, WrittenShard, describe_shards, usual_workers
from polgen.generation.encoding import encode_sample
from polgen.generation.generator import SampleGenerator
from polgen.generation.job import RunOptions, checked_generator, run_writer
from polgen.generation.metadata import metadata_for
from polgen.generation.recipes import Overrides, Recipe
from polgen.generation.source import GeneratedSource
from polgen.progress import Progress, no_progress

_SCRATCH = ".samples"
_SAMPLES_SEARCHED = 300  # for the classes to expect


def export_grammar(
    recipe: Recipe,
    overrides: Overrides,
    count: int | None,
    format_name: str,
    out: Path,
    options: ExportOptions,
    run_options: RunOptions,
    warn: Warn,
    progress: Progress = no_progress,
) -> Exported:
    described, module = FORMATS[format_name], format_module(format_name)
    if options.image_root is not None:
        raise OptionError("{} needs a dataset's folder, and a grammar has none", "image_root")
    if not described.in_shards and (run_options.resume or run_options.shard):
        message = f"{{}} is for 'parquet' and 'webdataset': for '{format_name}', generate a folder first"
        raise OptionError(message, "resume" if run_options.resume else "shard")
    count = recipe.count_with(count)
    generator = checked_generator(recipe, overrides, count, run_options, warn)
    export = _Export(generator, count, format_name, out, options, run_options, warn, progress)
    return export.in_shards(module.SHARDS) if described.in_shards else export.through_a_folder()


class _ScratchWriter(DatasetWriter):
    def _next_steps(self, is_fault_in_grammar: bool) -> Iterator[str]:
        """None: its folder goes when the run fails."""
        return iter(())


@dataclass
class _Export:
    generator: SampleGenerator
    count: int
    format_name: str
    out: Path
    options: ExportOptions
    run_options: RunOptions
    warn: Warn
    progress: Progress

    def __post_init__(self) -> None:
        self.metadata = metadata_for(self.generator, self.count)
        self.origin = Origin.of(self.metadata, self.format_name, self.options)
        self.source = GeneratedSource(self.generator.sources.name, self.generator, self.count)

    def in_shards(self, form: ShardFormat) -> Exported:
        generator, source = self.generator, self.source
        contents = form.contents(self.metadata.manifest["labels"], generator.options.masks, self.options)
        folder, made = ShardFolder(self.out, self.origin, self.options, form.suffix, self.run_options), 0
        with self.run_options.runner(usual_workers(folder.own)) as run, folder.claimed():
            first = GeneratedSource(source.name, generator, min(self.count, _SAMPLES_SEARCHED))
            expected = first.classes if form.renumber and folder.own else []
            writer = ShardWriter(form, contents, source, partial(encode_sample, generator), expected)
            results = run(partial(run_task, writer), folder.tasks())
            total = sum(len(shard.places) for shard in folder.own)
            with self.progress("Exporting", total, "samples") as advance, closing(results):
                for result in results:
                    folder.enter(result)
                    made += len(result.shard.places) * bool(result.draft)
                    advance(len(result.shard.places))
            with folder.finishing() as written:
                if written is None:
                    return Exported(self.count, None, [], made, folder.was_complete)
                source.classes = sorted_classes(name for shard in written.values() for name in shard.classes)
                self._renumber(form, folder, written)
                job = Job(source, self.out, folder.stage.path, self.options, self.progress, ExitStack())
                for name, shard in written.items():
                    job.add(name, shard.sha256)
                write_legend(job, self.format_name, describe_shards(form, contents, folder.shards, job))
                files = job.format_files()
                write_origin(job, self.origin, self.metadata)
                folder.commit(job, self.warn)
        return Exported(self.count, files, [], made)

    def _renumber(self, form: ShardFormat, folder: ShardFolder, written: dict[str, WrittenShard]) -> None:
        """Only now are all the classes known. Where they are not those expected, some numbers are wrong."""
        right = numbered(self.source.classes)
        wrong = [shard for shard in folder.shards if not written[shard.name].classes.items() <= right.items()]
        if not (form.renumber and wrong):
            return
        with self.progress("Numbering classes", len(wrong), "shards") as advance:
            for shard in wrong:
                used, draft = written[shard.name].classes, draft_path(self.out, shard)
                with draft.open("wb") as file:
                    form.renumber(
                        shard_path(self.out, shard), file, {used[name]: right[name] for name in used}
                    )
                written[shard.name] = WrittenShard(
                    file_digest(draft) or "", {name: right[name] for name in used}
                )
                folder.enter(ShardResult(shard, written[shard.name], draft.name))
                advance(1)

    def through_a_folder(self) -> Exported:
        """These formats go over the samples several times, or need their questions."""
        described, overwrite = FORMATS[self.format_name], self.run_options.overwrite
        with staged_job(self.source, self.out, self.options, overwrite, self.progress) as job:
            scratch = job.stage / _SCRATCH
            writer = _ScratchWriter(scratch, self.metadata, self.warn, resume=False, shard=None)
            run_writer(writer, self.generator, self.run_options, self.progress)
            job.source = folder = DatasetFolder(scratch)
            folder.name = self.source.name
            if "lang" in described.takes:
                self._ask(folder)
            write_legend(job, self.format_name, format_module(self.format_name).write(job))
            if described.names_pictures:
                for row in folder.rows():
                    os.replace(scratch / row.image, job.path(row.image))
            files = job.format_files()
            write_origin(job, self.origin, self.metadata)
            shutil.rmtree(scratch)
        for warning in job.warnings:
            self.warn(warning)
        return Exported(self.count, files, [], self.count)

    def _ask(self, folder: DatasetFolder) -> None:
        from polgen.questions.job import Request, write_questions

        request = Request(self.options.lang or (), workers=self.options.workers)
        with self.progress("Asking", self.count, "samples") as advance:
            try:
                outcome = write_questions(folder, request, advance)
            except PolgenError as error:
                raise error.noting(
                    "for other questions, run 'generate' and 'questions', and export that"
                ) from None
        for warning in outcome.all_warnings(request.per_image):
            self.warn(warning)
