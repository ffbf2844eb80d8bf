"""Cover areas with tiles, on a grid of triangles, squares or hexagons."""
