"""From what the teacher brings to each pupil's code. Nothing here runs that code."""
