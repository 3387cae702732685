"""A model that transformers loads, asked in batches."""

from __future__ import annotations

import io
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

import torch
import transformers
from PIL import Image

from polgen.errors import Diagnostic, PolgenError, did_you_mean
from polgen.evaluation.model import Completion, Deliver, Request

_DEFAULT_MAX_TOKENS = 2048


class LocalModel:
    def __init__(
        self,
        name: str,
        device: torch.device,
        batch_size: int,
        is_blind: bool,
        max_tokens: int | None,
        options: Mapping[str, Any],
        processor_options: Mapping[str, Any],
    ) -> None:
        self._name, self._batch_size = name, batch_size
        self._options = {"max_new_tokens": max_tokens or _DEFAULT_MAX_TOKENS, "do_sample": False, **options}
        library: Any = transformers
        with _loading(name):
            config = library.AutoConfig.from_pretrained(name, trust_remote_code=False)
        self._sees = type(config) in library.MODEL_FOR_IMAGE_TEXT_TO_TEXT_MAPPING
        if not self._sees and not is_blind:
            message = (
                f"the model '{name}' takes no pictures with a chat's text: it is a '{config.model_type}'"
            )
            raise PolgenError(message, hint="choose a vision-language chat model, or give --blind")
        with _loading(name):
            self._processor = library.AutoProcessor.from_pretrained(name, trust_remote_code=False)
            if not getattr(self._processor, "chat_template", None):
                raise PolgenError(
                    f"the model '{name}' has no chat template", hint="choose an instruction-tuned one"
                )
            _set_image_options(self._processor, processor_options)
            kind = library.AutoModelForImageTextToText if self._sees else library.AutoModelForCausalLM
            dtype = torch.float32 if device.type == "cpu" else "auto"  # most CPUs only emulate 16 bits
            self._model = kind.from_pretrained(name, dtype=dtype, trust_remote_code=False).to(device)
        self._tokenizer = tokenizer = getattr(self._processor, "tokenizer", self._processor)
        tokenizer.padding_side = "left"
        tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
        ends = self._options.get("eos_token_id", self._model.generation_config.eos_token_id)
        self._ends = [*(ends if isinstance(ends, list) else [ends]), tokenizer.eos_token_id]
        self._options |= {"eos_token_id": [end for end in self._ends if end is not None]}

    def answer(self, requests: Iterable[Request], deliver: Deliver) -> None:
        waiting = iter(requests)
        while batch := list(islice(waiting, self._batch_size)):
            try:
                completions = self._complete(batch)
            except torch.OutOfMemoryError:
                hint = "give a smaller --concurrency: the same command with it goes on"
                raise PolgenError(
                    f"a batch of {len(batch)} does not fit in the device's memory", hint=hint
                ) from None
            except (ValueError, TypeError) as error:
                raise _with_cause(f"transformers cannot run '{self._name}'", error) from None
            for request, completion in zip(batch, completions, strict=True):
                deliver(request, completion)

    def _complete(self, batch: Sequence[Request]) -> list[Completion]:
        start = time.monotonic()
        padding = {"processor_kwargs": {"padding": True}} if self._sees else {"padding": True}
        inputs = self._processor.apply_chat_template(
            [[{"role": "user", "content": self._content(request)}] for request in batch],
            add_generation_prompt=True,
            tokenize=True,
            return_dict=True,
            return_tensors="pt",
            **padding,
        ).to(self._model.device)
        if self._sees:
            inputs = inputs.to(self._model.dtype)
        rows = self._model.generate(**inputs, **self._options)
        rows = rows[:, 1 if self._model.config.is_encoder_decoder else inputs["input_ids"].shape[1] :]
        seconds = (time.monotonic() - start) / len(batch)
        temperature = self._options.get("temperature") if self._options["do_sample"] else 0
        completions = []
        for tokens, mask in zip(rows.tolist(), inputs["attention_mask"], strict=True):
            end = next((place for place, token in enumerate(tokens) if token in self._ends), None)
            text = self._tokenizer.decode(tokens[:end], skip_special_tokens=True).strip()
            made = len(tokens) if end is None else end + 1
            completions.append(
                Completion(text, seconds, int(mask.sum()), made, temperature, is_cut_off=end is None)
            )
        return completions

    def _content(self, request: Request) -> Any:
        pictures = [{"type": "image", "image": Image.open(io.BytesIO(request.png))}] if request.png else []
        return [*pictures, {"type": "text", "text": request.prompt}] if self._sees else request.prompt


def _set_image_options(processor: Any, options: Mapping[str, Any]) -> None:
    """`from_pretrained` would pass over a name that it does not know."""
    images: Any = getattr(processor, "image_processor", None)
    for name in options:
        if not hasattr(images, name):
            hint = did_you_mean(name, images.to_dict() if images else ())
            raise PolgenError(f"the model's image processor has no option '{name}'", hint=hint)
    if options:
        processor.image_processor = type(images).from_dict(images.to_dict() | dict(options))


@contextmanager
def _loading(name: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, ImportError) as error:
        hint = "give a model's name on Hugging Face or its folder; for a model behind a server, give --url"
        raise _with_cause(f"transformers cannot load '{name}'", error, hint) from None


def _with_cause(message: str, error: Exception, hint: str | None = None) -> PolgenError:
    note = str(error).strip().partition("\n")[0]
    return PolgenError(Diagnostic("model", message, hint=hint, notes=(note,)))
