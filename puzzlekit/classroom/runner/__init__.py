"""Run notebooks that nobody has read, for marking, the league and `handout`.

Three kinds of process take part. The teacher's own decides what to run (`answers`), and hands
each task to a `pool` of supervisors. A supervisor starts a new `worker` for the task, and ends it
if it takes too much. Only a worker runs a notebook (`shell`, `judging`), under `confinement`.
"""
