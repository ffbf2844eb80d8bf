"""Run notebooks that nobody has read, for marking, the league and `handout`.

The teacher's process decides what to run (`answers`), and hands each task to a `pool`, which
starts a new worker for it. Only a worker runs a notebook (`shell`, `judging`), under `confinement`.
"""
