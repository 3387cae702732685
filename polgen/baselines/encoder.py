"""Turns a picture into a tensor, and that into features by a frozen ImageNet CNN."""

from __future__ import annotations

import json
import logging
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from torch import Tensor, nn

from polgen.baselines.settings import TrainingSettings
from polgen.dataset.checksums import digest, file_digest
from polgen.errors import PolgenError, Source, counted, read_file
from polgen.pixmaps.faults import PixmapError
from polgen.pixmaps.reader import read_pixmap

_FILES = _CONFIG, _PREPROCESSING, _WEIGHTS = "config.json", "preprocessor_config.json", "model.safetensors"
_IMAGENET = {"image_mean": [0.485, 0.456, 0.406], "image_std": [0.229, 0.224, 0.225]}
_HINT = "--encoder takes a CNN that transformers can load, such as 'microsoft/resnet-50', or its folder"


class Encoder:
    """Its files are found at once; the network is loaded only if a picture has to be encoded."""

    def __init__(
        self, name: str, settings: TrainingSettings, device: torch.device, revision: str | None = None
    ) -> None:
        self.settings, self.device = settings, device
        is_local = Path(name).is_dir()
        self.folder = Path(name).absolute() if is_local else _download(name, revision)
        self.name = str(self.folder) if is_local else name
        self.revision = None if is_local else self.folder.name
        if not (self.folder / _WEIGHTS).is_file():
            raise PolgenError(f"the encoder '{self.name}' has no {_WEIGHTS}", hint=_HINT)
        sums = [file_digest(self.folder / file) for file in _FILES]
        # Equal for two encoders just when they give the same features.
        self.fingerprint = digest(repr((sums, settings.size, settings.stage, settings.grid)).encode())

    @torch.no_grad()
    def encode(self, paths: Sequence[Path]) -> Tensor:
        """A row of half-precision features for each picture."""
        size, stage = self.settings.size, self.settings.stage
        pictures = torch.stack([read_picture(path, size) for path in paths]).to(self.device)
        mean, spread = self._levels
        pixels = ((pictures / 255 - mean) / spread).contiguous(memory_format=torch.channels_last)
        network = self._network
        try:
            maps = network(pixel_values=pixels, output_hidden_states=True).hidden_states
        except (TypeError, ValueError, RuntimeError, AttributeError) as error:
            message = f"the encoder '{self.name}' cannot read pictures of {size} pixels: {_first_line(error)}"
            raise PolgenError(message, hint=_HINT) from None
        if not maps or maps[-1].dim() != 4:
            raise PolgenError(f"the encoder '{self.name}' is not a CNN", hint=_HINT)
        if stage >= len(maps):
            raise PolgenError(f"--stage is {stage}, and '{self.name}' has {counted(len(maps) - 1, 'stage')}")
        return nn.functional.adaptive_avg_pool2d(maps[stage].cpu(), self.settings.grid).flatten(1).half()

    @cached_property
    def _levels(self) -> list[Tensor]:
        """The mean and spread of each channel in the encoder's own training."""
        path = self.folder / _PREPROCESSING
        try:
            stated = json.loads(Source.read(path).text) if path.exists() else {}
            levels = [torch.tensor(stated.get(key) or usual) for key, usual in _IMAGENET.items()]
        except (ValueError, TypeError, AttributeError):
            raise PolgenError(f"'{path}' is damaged") from None
        return [level.view(-1, 1, 1).to(self.device) for level in levels]

    @cached_property
    def _network(self) -> nn.Module:
        import transformers

        # It would warn that the ImageNet classifier goes unused, which is what we want.
        transformers.logging.set_verbosity(logging.ERROR)
        transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        try:
            network, loading = transformers.AutoModel.from_pretrained(
                self.folder, use_safetensors=True, trust_remote_code=False, output_loading_info=True
            )
        except Exception as error:  # a dozen kinds, from transformers and the libraries that it calls
            raise PolgenError(
                f"cannot load the encoder '{self.name}': {_first_line(error)}", hint=_HINT
            ) from None
        if missing := sorted(loading["missing_keys"]):
            raise PolgenError(f"the encoder '{self.name}' has no weights for '{missing[0]}'", hint=_HINT)
        frozen: nn.Module = network.float().eval().requires_grad_(False).to(self.device)
        return frozen


def read_picture(path: Path, size: int) -> Tensor:
    """Bytes, 3 x size x size. The whole picture is kept, stretched if need be, over white."""
    try:
        picture = Image.fromarray(read_pixmap(read_file(path)).rgba)
    except PixmapError as error:
        raise PolgenError(f"cannot read '{path}': {error}") from None
    flat = Image.new("RGB", picture.size, "white")
    flat.paste(picture, mask=picture)
    return picture_tensor(flat, size)


def picture_tensor(picture: Image.Image, size: int) -> Tensor:
    resized = picture.resize((size, size), Image.Resampling.BILINEAR)
    return torch.from_numpy(np.array(resized)).permute(2, 0, 1)


def _download(name: str, revision: str | None) -> Path:
    """A copy that is already here is preferred, so that runs repeat, and need no network."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from huggingface_hub.errors import EntryNotFoundError

    try:
        if all(
            isinstance(kept := try_to_load_from_cache(name, file, revision=revision), str) for file in _FILES
        ):
            return Path(str(kept)).parent
        folder = Path(hf_hub_download(name, _CONFIG, revision=revision)).parent
        for file in (_PREPROCESSING, _WEIGHTS):
            with suppress(EntryNotFoundError):
                hf_hub_download(name, file, revision=revision)
    except Exception as error:  # the hub's own kinds, and those of its HTTP client
        message = f"the encoder '{name}' is not a folder, and cannot be had from Hugging Face"
        raise PolgenError(f"{message}: {_first_line(error)}", hint=_HINT) from None
    return folder


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__
