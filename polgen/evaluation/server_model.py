"""A model behind an OpenAI-compatible server. The `openai` client does the retrying."""

from __future__ import annotations

import json
import re
import time
from base64 import b64encode
from collections.abc import Iterable, Mapping
from typing import Any

import openai

from polgen.errors import Diagnostic, PolgenError, Warn, did_you_mean, listing
from polgen.evaluation.endpoint import Endpoint
from polgen.evaluation.model import Completion, Deliver, Failure, Request
from polgen.evaluation.threads import ask_concurrently

_NO_PICTURES = re.compile(
    r"not (a )?multi-?modal|(no|not|n't) (endpoints found that )?support\w* (for )?(image|vision|multi-?modal)"
    r"|(image|vision|multi-?modal)\w*( inputs?| content)? (is|are) (not|only) supported"
    r"|unsupported content (part )?type|unknown variant .image_url|at most 0 image|required for image input",
    re.IGNORECASE,
)
_FILTERED = ("content_filter", "content_policy_violation", "invalid_prompt")
_WORTH_RETRYING = (408, 409, 429)
_MOST_TEMPLATE_TOKENS = 64
_LONGEST_MESSAGE = 400


class ServerModel:
    """`has_replied` is whether the run has a reply already, which shows that its requests are of the right form."""

    def __init__(
        self,
        name: str,
        endpoint: Endpoint,
        max_tokens: int | None,
        options: Mapping[str, Any],
        has_replied: bool,
        warn: Warn,
    ) -> None:
        self._name, self._endpoint, self._options = name, endpoint, options
        self._has_replied, self._warn = has_replied, warn
        self._is_reachable = False
        self._must_check_picture = endpoint.checks_picture and not has_replied
        self._defaults: dict[str, Any] = {"temperature": 0, "max_tokens": max_tokens}
        self._limit_field = "max_tokens"
        # The client would take these from OPENAI_* variables, which are not meant for every server.
        self._headers: dict[str, Any] = {
            "Authorization": f"Bearer {endpoint.key}" if endpoint.key else openai.Omit(),
            **dict.fromkeys(["OpenAI-Organization", "OpenAI-Project"], openai.Omit()),
        }
        self._client = openai.OpenAI(
            base_url=endpoint.url,
            default_query=endpoint.query,
            api_key=endpoint.key or "none",
            max_retries=endpoint.retries,
            timeout=openai.Timeout(endpoint.timeout, connect=min(endpoint.timeout, 10)),
        )

    def answer(self, requests: Iterable[Request], deliver: Deliver) -> None:
        ask_concurrently(self._ask, requests, deliver, self._endpoint.concurrency, self._warn)

    def _ask(self, request: Request) -> Completion | Failure:
        start = time.monotonic()
        try:
            result = self._complete(request, self._defaults)
        except openai.APIStatusError as error:
            if error.code in _FILTERED:
                return Completion(self._said(error), time.monotonic() - start, is_refused=True)
            self._stop_if_lasting(error, request)
            return Failure(f"status {error.status_code}: {self._said(error)}", _is_turned_down(error))
        except openai.APIConnectionError as error:
            cause = self._endpoint.without_key(str(error.__cause__ or error))
            kind = type(error.__cause__).__name__
            if kind.startswith("Connect") and not self._is_reachable:
                hint = "check that the server is running, and --url"
                raise PolgenError(f"cannot reach {self._endpoint.url}: {cause}", hint=hint) from None
            if isinstance(error, openai.APITimeoutError):
                return Failure(f"no reply in {self._endpoint.timeout:g} seconds (see --timeout)")
            return Failure(f"the connection failed: {cause}")
        if isinstance(result, Completion):
            if not self._is_reachable:
                self._check_name(result.model)
            if self._must_check_picture and request.png:
                self._must_check_picture = False
                self._check_picture_arrived(request, result.prompt_tokens)
            self._is_reachable = self._has_replied = True
        return result

    def _complete(self, request: Request, defaults: dict[str, Any]) -> Completion | Failure:
        content: Any = request.prompt
        if request.png:
            url = f"data:image/png;base64,{b64encode(request.png).decode()}"
            content = [{"type": "image_url", "image_url": {"url": url}}, {"type": "text", "text": content}]
        fields = {"temperature": defaults["temperature"], self._limit_field: defaults["max_tokens"]}
        fields = {name: value for name, value in (fields | dict(self._options)).items() if value is not None}
        start = time.monotonic()
        try:
            response = self._client.chat.completions.with_raw_response.create(
                model=self._name,
                messages=[{"role": "user", "content": content}],
                extra_headers=self._headers,
                extra_body=fields,
            )
        except openai.BadRequestError as error:
            # OpenAI's reasoning models refuse two fields that other servers need.
            ours = fields.keys() - self._options.keys()
            if "max_tokens" in ours and re.search(
                r"use \W?max_completion_tokens", error.message, re.IGNORECASE
            ):
                self._limit_field = "max_completion_tokens"
            elif "temperature" in ours and "temperature" in error.message:
                defaults["temperature"] = None
                message = "the server refuses temperature 0, so it uses its own, and another run may differ"
                self._warn(Diagnostic("temperature", message).as_warning())
            else:
                raise
            return self._complete(request, defaults)
        try:
            return _completion(
                json.loads(response.content), time.monotonic() - start, fields.get("temperature")
            )
        except (ValueError, LookupError, TypeError, AttributeError):
            return Failure(f"the server sent no chat completion, but: {self._shortened(response.text)}")

    def _stop_if_lasting(self, error: openai.APIStatusError, request: Request) -> None:
        """Raises for an error that every request would get."""
        status, endpoint = error.status_code, self._endpoint
        if request.png and _NO_PICTURES.search(error.message):
            message, hint = f"the model '{self._name}' takes no pictures", "choose another, or give --blind"
        elif status == 401 or (status == 403 and not self._has_replied):
            message = f"the server refused the key in {endpoint.key_env}"
            message = (
                message if endpoint.key else f"the server wants a key, and {endpoint.key_env} is not set"
            )
            hint = "put the key in that variable, or name another with --key-env"
        elif status == 402 or error.code == "insufficient_quota":
            message, hint = "the account has no credit left", "add some, and run the same command again"
        elif status == 404:
            message = (
                f"{endpoint.url}/chat/completions does not know the model '{self._name}', or is not there"
            )
            hint = "check --model, and --url, which on most servers ends in /v1"
        elif status >= 500 and not self._has_replied and (listed := self._other_models()) is not None:
            message = f"the server failed on the model '{self._name}', which it does not list"
            hint = did_you_mean(self._name, listed) or f"it lists {listing(listed) or 'none'}"
        elif _is_turned_down(error) and not self._has_replied:
            message = f"the server refused the first request to '{self._name}'"
            hint = "check --model, --max-tokens and --option"
        else:
            return
        note = f"the server said, with status {status}: {self._said(error)}"
        raise PolgenError(Diagnostic("server", message, hint=hint, notes=(note,))) from None

    def _other_models(self) -> list[str] | None:
        """Those that the server lists, if it gives a list and this model is not in it."""
        try:
            # One retry, as a server may have closed the connection on which it failed.
            client = self._client.with_options(max_retries=1, timeout=30)
            listed = [str(model.id) for model in client.models.list(extra_headers=self._headers).data]
        except (openai.APIError, ValueError, TypeError, AttributeError):
            return None
        return None if self._name in listed else listed

    def _check_name(self, served: str | None) -> None:
        """A server of one model may answer to any name. Others add a date or a revision to it."""
        asked, said = (name.casefold().rpartition("/")[2] for name in (self._name, served or ""))
        if asked not in said and said not in asked:
            message = f"the server says that the model is '{served}', and not '{self._name}'"
            self._warn(Diagnostic("other-model", message).as_warning())

    def _check_picture_arrived(self, request: Request, tokens: int | None) -> None:
        """Some servers drop the picture for a model of text, and say nothing. Only their count of tokens shows it.

        If the text alone could explain the count, a little more text with no picture must count for less.
        """
        most = len(request.prompt.encode()) // 2 + _MOST_TEMPLATE_TOKENS
        if tokens is None or not len(request.prompt.split()) < tokens <= most:
            return
        try:
            probe = Request(request.id, f"{request.prompt} ?", None)
            blind = self._complete(probe, self._defaults | {"max_tokens": 16})
        except openai.APIError:
            return
        if isinstance(blind, Completion) and (blind.prompt_tokens or 0) > tokens:
            note = f"it counts {tokens} tokens in the prompt with the picture, and no fewer without"
            hint = "choose another model, or give --blind; if it only leaves pictures uncounted, --no-picture-check"
            message = f"the model '{self._name}' takes no pictures: the server drops them"
            raise PolgenError(Diagnostic("server", message, hint=hint, notes=(note,)))

    def _said(self, error: openai.APIStatusError) -> str:
        body = error.body
        said = body.get("message") or body.get("detail") or body if isinstance(body, dict) else body
        return self._shortened(str(said or "nothing"))

    def _shortened(self, text: str) -> str:
        text = " ".join(self._endpoint.without_key(text).split())
        return text[:_LONGEST_MESSAGE] + "..." * (len(text) > _LONGEST_MESSAGE)


def _completion(body: Any, seconds: float, temperature: float | None) -> Completion:
    choice, usage = body["choices"][0], body.get("usage") or {}
    message, finish = choice["message"], choice.get("finish_reason")
    if finish in ("error", "abort"):
        raise ValueError(finish)
    text = message.get("content") or message.get("refusal") or ""
    if not isinstance(text, str):
        text = "".join(part["text"] for part in text if part["type"] == "text")
    reasoning = message.get("reasoning_content") or message.get("reasoning")
    counts = [usage.get("prompt_tokens"), usage.get("completion_tokens")]
    prompt_tokens, completion_tokens = (count if isinstance(count, int) else None for count in counts)
    return Completion(
        text,
        seconds,
        prompt_tokens,
        completion_tokens,
        temperature,
        reasoning if isinstance(reasoning, str) else None,
        model=str(body.get("model") or "") or None,
        is_cut_off=finish == "length",
        is_refused=bool(message.get("refusal")) or finish == "content_filter",
    )


def _is_turned_down(error: openai.APIStatusError) -> bool:
    return error.status_code < 500 and error.status_code not in _WORTH_RETRYING
