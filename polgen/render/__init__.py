"""From a tree and its assets to pixels, masks and PNG files."""
