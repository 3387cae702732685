"""The loops over pixels: sampling pixmaps, filling paths, and laying the result on a canvas."""
