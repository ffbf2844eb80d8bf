"""The board and the tray of tiles that `pk.play` and `ubongo.play` share."""
