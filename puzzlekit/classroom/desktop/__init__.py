"""The course on a learner's own computer: its folder, starting JupyterLab, and `doctor`."""
