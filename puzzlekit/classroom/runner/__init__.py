"""Run a pupil's notebook as Jupyter would, within limits. Nothing here knows of marks."""
