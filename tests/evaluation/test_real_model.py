"""SmolVLM itself: in this process, and behind `transformers serve` for polgen, Inspect and lmms-eval."""

import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import transformers

import polgen
from tests.doc_examples import run_examples
from tests.evaluation.models import SMOL, save_quick_model, save_tiny_model
from tests.evaluation.stand_in import DOTS, completion, replies, report
from tests.support import ROOT, run, wait_until

pytestmark = pytest.mark.full

COLOURS = DOTS.with_name("colours.plex")
HARNESSES = Path(sys.prefix, "harnesses", "bin")  # see the Makefile


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    folder = tmp_path_factory.mktemp("models")
    save_quick_model(folder / "smol", 512)
    save_quick_model(folder / "blurry", 256)  # too little to see by, and four times as quick
    save_tiny_model(folder / "tiny")
    text = transformers.AutoConfig.from_pretrained(folder / "tiny").text_config
    text.tie_word_embeddings = True
    transformers.AutoModelForCausalLM.from_config(text).save_pretrained(folder / "text")
    tokenizer = transformers.AutoTokenizer.from_pretrained(SMOL)
    tokenizer.chat_template = "{% for message in messages %}{{ message['content'] }}\n{% endfor %}Reply:"
    tokenizer.save_pretrained(folder / "text")
    settings = json.loads((folder / "text/tokenizer_config.json").read_text())
    settings.pop("processor_class", None)
    (folder / "text/tokenizer_config.json").write_text(json.dumps(settings))
    return folder


@pytest.fixture(scope="module")
def url(models):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]

    def is_up():
        assert process.poll() is None
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    command = [sys.executable, "-m", "transformers.cli.transformers", "serve", "--dtype", "float32"]
    command += ["--host", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen(command, cwd=models, env=os.environ | {"HF_HUB_OFFLINE": "1"}) as process:
        try:
            wait_until(is_up, 300)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            process.terminate()


def ask(model, out, *more, status=0, task=COLOURS, n=3):
    return run(
        "eval", task, "--model", model, "--out", out, "-n", n, "--style", "short", *more, status=status
    )


def test_the_model_sees_the_pictures_directly_and_behind_a_server(models, url, tmp_path):
    direct, served = tmp_path / "direct", tmp_path / "served"
    ask(models / "smol", direct, "--max-tokens", 8, n=2)
    ask("smol", served, "--max-tokens", 8, "--url", url, n=2)
    assert len({line["answer"] for line in replies(direct)}) == 2
    assert report(direct)["accuracy"] == report(served)["accuracy"] == 1
    keys = ("id", "prompt_tokens", "completion_tokens", "status")
    assert [[line[key] for key in keys] for line in replies(direct)] == [
        [line[key] for key in keys] for line in replies(served)
    ]


def test_a_batch_gives_the_replies_that_each_would_get_alone(tmp_path):
    for size in (1, 2):
        ask(
            SMOL,
            tmp_path / str(size),
            "--blind",
            "--lang",
            "en,zh",
            "--max-tokens",
            6,
            "--concurrency",
            size,
            "--level",
            1,
            task=DOTS,
            n=1,
        )
    alone, together = ([line | {"seconds": 0} for line in replies(tmp_path / size)] for size in "12")
    assert alone == together and alone[0]["prompt_tokens"] != alone[1]["prompt_tokens"]


def test_a_reply_at_the_token_limit_is_cut_off(models, url, tmp_path):
    ask(models / "tiny", tmp_path / "direct", "--max-tokens", 2)
    ask("tiny", tmp_path / "served", "--max-tokens", 2, "--url", url)
    for name in ("direct", "served"):
        assert (report(tmp_path / name)["cut_off"], report(tmp_path / name)["completion_tokens"]) == (3, 6)


def test_a_model_of_text_can_only_be_asked_blind(models, url, tmp_path):
    for name, (model, *flags) in {"direct": [models / "text"], "served": ["text", "--url", url]}.items():
        assert "takes no pictures" in ask(model, tmp_path / name, "--max-tokens", 2, *flags, status=1).stderr
        ask(model, tmp_path / name, "--max-tokens", 2, "--blind", *flags)
        assert report(tmp_path / name)["count"] == 3


def test_a_model_that_the_server_does_not_have(url, out):
    message = ask("absent/model", out, "--url", url, "--retries", 0, status=1).stderr
    assert "'absent/model'" in message and not out.exists()


def test_what_transformers_cannot_do_is_said_plainly(models, out, tmp_path):
    tiny = models / "tiny"
    for arguments, said in [
        ([tmp_path / "absent"], "transformers cannot load"),
        ([tiny, "--device", "cuda:99"], "the device 'cuda:99' is not available"),
        ([tiny, "--processor-option", "do_image_spliting=false"], "did you mean 'do_image_splitting'"),
        ([tiny, "--option", "temprature=1"], "temprature"),
    ]:
        assert said in ask(arguments[0], out, *arguments[1:], status=1).stderr
        assert not out.exists()


def test_the_page_on_evaluating(tmp_path):
    assert "B - A" in run_examples(ROOT / "docs/evaluating.md", tmp_path)
    for seeing, blind in zip(replies(tmp_path / "seeing"), replies(tmp_path / "blind"), strict=True):
        assert 64 <= seeing["prompt_tokens"] - blind["prompt_tokens"] < 2 * 64  # one piece of picture


def run_in_harness(page, folder, url):
    path = os.pathsep.join([os.path.dirname(sys.executable), str(HARNESSES), os.environ["PATH"]])
    run_examples(
        ROOT / "docs" / page,
        folder,
        URL=url,
        MODEL="blurry",
        PATH=path,
        HF_DATASETS_CACHE=str(folder / "cache"),
    )


def test_the_page_on_inspect(url, tmp_path):
    run_in_harness("inspect.md", tmp_path, url)
    (path,) = (tmp_path / "logs").iterdir()
    log = json.loads(subprocess.check_output([HARNESSES / "inspect", "log", "dump", path]))
    assert log["status"] == "success"
    problems = list(polgen.problems("gears", level=1, n=2))
    assert [(one["id"], one["target"]) for one in log["samples"]] == [
        (one.id, one.answer) for one in problems
    ]
    for sample in log["samples"]:
        assert [part["type"] for part in sample["input"][0]["content"]] == ["image", "text"]
        assert sample["output"]["completion"]


def test_inspect_marks_as_polgen_does(server, tmp_path):
    endings = {1: "stop", 2: "length", 3: "stop"}
    server.respond = lambda asked: completion(
        f"Answer: {asked.dots + (asked.level == 3)}", endings[asked.level]
    )
    arguments = [f"-T{pair}" for pair in (f"task={DOTS}", "level=1-3", "lang=en,zh", "n=2")]
    subprocess.run(
        [
            HARNESSES / "inspect",
            "eval",
            "polgen/tasks",
            "--model",
            "openai-api/local/m",
            "--log-format",
            "json",
            *arguments,
        ],
        cwd=tmp_path,
        env=os.environ | {"LOCAL_BASE_URL": server.url, "LOCAL_API_KEY": "none"},
        check=True,
    )
    (path,) = (tmp_path / "logs").glob("*tasks*.json")
    metrics = json.loads(path.read_bytes())["results"]["scores"][0]["metrics"]
    values = {name: metric["value"] for name, metric in metrics.items()}
    assert [values[f"dots/level{level}"] for level in (1, 2, 3)] == [1, 0, 0]
    assert values["accuracy"] == pytest.approx(1 / 3) and len(server.asked) == 12


def test_the_page_on_lmms_eval(url, tmp_path):
    run_in_harness("lmms-eval.md", tmp_path, url)
    (path,) = (tmp_path / "results").rglob("*samples_polgen.jsonl")
    samples = [json.loads(line) for line in path.read_text().splitlines()]
    problems = list(polgen.problems("gears", level=1, n=2))
    assert [(one["input"], one["target"]) for one in samples] == [
        (one.prompt, one.answer) for one in problems
    ]
    for sample, problem in zip(samples, problems, strict=True):
        text_tokens = len(
            transformers.AutoTokenizer.from_pretrained(SMOL).encode(f"User: {problem.prompt}\nAssistant:")
        )
        assert sample["filtered_resps"] and sample["token_counts"][0]["input_tokens"] >= text_tokens + 16
        assert sample["accuracy"] == sample["accuracy_gears"] == problem.check(sample["filtered_resps"])
