"""The green cloth that the DING! table and the replay share."""
