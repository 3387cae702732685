"""From a tree and its pixmaps to pixels, masks and PNG files."""
