"""A room: the site on the teacher's laptop, which keeps the class's work and shows who is stuck.

All that the room knows of a pupil comes in their files, so it catches up after any break.
"""
