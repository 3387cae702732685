"""The one real model that the tests download, and a tiny one like it."""

from pathlib import Path

import torch
import transformers
from huggingface_hub import snapshot_download

SMOL = "HuggingFaceTB/SmolVLM-256M-Instruct"


def save_quick_model(folder, side):
    """SmolVLM's own weights. It sees a picture whole, `side` pixels across, and not in 17 pieces of 512."""
    _save_processor(folder, side)
    snapshot = Path(snapshot_download(SMOL, ignore_patterns="onnx/*"))
    for name in ("config.json", "generation_config.json", "model.safetensors"):
        (folder / name).symlink_to((snapshot / name).resolve())


def save_tiny_model(folder):
    """SmolVLM's architecture and processor, with small random weights and pictures of 64 pixels."""
    config = transformers.AutoConfig.from_pretrained(SMOL)
    small = {"hidden_size": 16, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    config.text_config.update(small | {"num_key_value_heads": 2, "head_dim": 8})
    config.vision_config.update(small | {"image_size": 64})
    torch.manual_seed(0)
    model = transformers.AutoModelForImageTextToText.from_config(config, dtype=torch.float32)
    model.generation_config = transformers.GenerationConfig.from_pretrained(SMOL)
    model.save_pretrained(folder)
    _save_processor(folder, 64)


def _save_processor(folder, side):
    processor = transformers.AutoProcessor.from_pretrained(
        SMOL, image_seq_len=(side // 64) ** 2, do_image_splitting=False
    )
    processor.image_processor.size = processor.image_processor.max_image_size = {"longest_edge": side}
    processor.save_pretrained(folder)
