"""Image benchmarks with exact ground truth, from attributed plex grammars."""
