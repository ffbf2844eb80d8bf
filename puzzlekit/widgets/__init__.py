"""Interactive activities for notebooks. Each has a folder with its Python, scripts and styles."""
