"""What an export that has no dataset's folder behind it records of its own making."""

from __future__ import annotations

import json
import shlex
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from polgen.dataset.manifest import Manifest, changed, differences
from polgen.dataset.writer import DatasetMetadata
from polgen.errors import PolgenError, file_errors
from polgen.export.formats import FORMATS, SHARD_SIZE, ExportOptions
from polgen.export.job import Job

ORIGIN = "polgen-source.json"
_PREFIX = "polgen-"  # so source/ is polgen-source/, which no split can be called


class Origin(NamedTuple):
    command: str  # that makes the export again, when it is run in the export's folder
    export: dict[str, Any]  # the format, and those of its options that bear on the files
    dataset: Manifest

    @classmethod
    def of(cls, metadata: DatasetMetadata, format_name: str, options: ExportOptions) -> Origin:
        takes = FORMATS[format_name].takes
        given = asdict(options) | {"shard_size": options.shard_size or SHARD_SIZE, "workers": None}
        export: dict[str, Any] = {"to": format_name}
        export |= {name.replace("_", "-"): given[name] for name in takes if given[name] not in (None, False)}
        flags = []
        for name, value in export.items():
            text = ",".join(value) if isinstance(value, tuple) else str(value)
            flags += [f"--{name}"] if value is True else [f"--{name}", text]
        _, _, grammar, *words = shlex.split(metadata.command)
        command = shlex.join(["polgen", "export", _PREFIX + grammar, *flags, *words])
        return cls(command, export, metadata.manifest)

    @classmethod
    def read(cls, path: Path) -> Origin | None:
        if not path.is_file():
            return None
        try:
            with file_errors("read", path):
                origin = cls(**json.loads(path.read_bytes()))
            origin.differences(origin)
            int(origin.dataset["count"]), list(origin.dataset["classes"])
        except (ValueError, TypeError, KeyError, AttributeError):
            raise PolgenError(f"'{path}' is damaged", hint="to start anew, use --overwrite") from None
        return origin

    def encoded(self) -> bytes:
        return (json.dumps(self._asdict(), indent=2, ensure_ascii=False) + "\n").encode()

    def differences(self, wanted: Origin) -> list[str]:
        """Why shards made as `wanted` says cannot join these. The count is not compared."""
        exports = ({f"--{name}": value for name, value in one.export.items()} for one in (self, wanted))
        return [*changed("", *exports), *differences(self.dataset, wanted.dataset)]


def write_origin(job: Job, origin: Origin, metadata: DatasetMetadata) -> None:
    dataset: Manifest = {**origin.dataset, "complete": True, "classes": job.source.classes}
    job.path(ORIGIN).write_bytes(origin._replace(dataset=dataset).encoded())
    for path, data in metadata.files.items():
        job.path(_PREFIX + path).write_bytes(data)
