"""A small convolutional network, trained from nothing on the pixels."""

from __future__ import annotations

from itertools import pairwise

import torch
from torch import Tensor, nn

_GRID = 4  # pooling no further than this keeps where things are


class SmallCnn(nn.Module):
    def __init__(self, classes: int, width: int) -> None:
        super().__init__()
        channels = [3, width // 4, width // 2, width, width]
        layers: list[nn.Module] = []
        for before, after in pairwise(channels):
            layers += [nn.Conv2d(before, after, 3, 2, 1, bias=False), nn.BatchNorm2d(after), nn.ReLU()]
        self.convolutions = nn.Sequential(*layers, nn.AdaptiveAvgPool2d(_GRID), nn.Flatten())
        self.classifier = nn.Sequential(
            nn.Dropout(0.2), nn.Linear(width * _GRID**2, 2 * width), nn.ReLU(), nn.Linear(2 * width, classes)
        )

    def forward(self, pictures: Tensor) -> Tensor:
        """From bytes, as `read_picture` gives them, to logits."""
        levels = pictures.contiguous(memory_format=torch.channels_last) / 127.5 - 1
        logits: Tensor = self.classifier(self.convolutions(levels))
        return logits
