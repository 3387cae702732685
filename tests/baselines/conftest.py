import json
import shutil

import pytest

from polgen.dataset.reader import DatasetFolder
from tests.baselines.tiny import TINY_MQA
from tests.support import run

STATES = {"stop": "停止", "go": "通行", "prepare for stop": "准备停车"}


@pytest.fixture(scope="session", autouse=True)
def one_thread():
    import torch

    torch.set_num_threads(1)


@pytest.fixture(scope="session")
def policemen(tmp_path_factory):
    folder = tmp_path_factory.mktemp("learn") / "policemen"
    split = "train=0.6,val=0.2,test=0.2"
    run("generate", "policeman", "-n", 150, "--balance", "--size", 64, "--split", split, "--out", folder)
    return folder


@pytest.fixture(scope="session")
def feature_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture(scope="session")
def fm_iqa(policemen, tmp_path_factory):
    """A folder as the real FM-IQA comes: images with COCO's names, and one JSON file."""
    folder, document = tmp_path_factory.mktemp("fm-iqa"), {}
    for row in DatasetFolder(policemen).rows():
        shutil.copy(policemen / row.image, folder / f"COCO_{row.split}2014_{int(row.id):012}.png")
        document.setdefault(row.split, []).extend(
            {"image_id": str(int(row.id)), "Question": question, "Answer": answer}
            for question, answer in [
                ("What is he signalling?", f"He is signalling {row.label}."),
                ("What colour is his coat?", f"It is {row.labels['coat_color']}."),
                ("警察在示意什么？", f"他在示意{STATES[row.label]}。"),
            ]
        )
    (folder / "FM-IQA.json").write_text(json.dumps(document, ensure_ascii=False), encoding="utf-8")
    return folder


@pytest.fixture(scope="session")
def mqa_run(fm_iqa, feature_cache, tmp_path_factory):
    out = tmp_path_factory.mktemp("runs") / "mqa"
    run("train", fm_iqa, "--model", "mqa", "--asks", *TINY_MQA, "--cache", feature_cache, "--out", out)
    return out
