"""From a teacher's notebook to the pupils' version of it."""
