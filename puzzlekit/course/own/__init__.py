"""A teacher's own exercises: from one notebook to the pupils' version, and to marks.

`setting`, `packing`, `loading` and `drawing` run in a notebook, also in a browser. The rest runs
on the teacher's computer.
"""
