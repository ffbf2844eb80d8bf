"""The server on a teacher's laptop, on which the site, the games and the room are built."""
