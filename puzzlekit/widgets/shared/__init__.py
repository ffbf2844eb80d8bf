"""What the pages of all widgets share: the frame, the keys, the ticker and the look."""
