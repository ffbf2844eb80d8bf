"""Chores on a learner's computer: the folder, JupyterLab and the doctor."""
