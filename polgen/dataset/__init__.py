"""The dataset on disk, in bytes: writing it safely, reading it, and checking it."""
