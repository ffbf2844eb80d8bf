"""The board and the tray of tiles, and `pk.play`."""
