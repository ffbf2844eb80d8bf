"""A progress bar that works in a browser too. Import this only when a bar is due: tqdm is slow."""

from tqdm import tqdm


class ProgressBar(tqdm):
    monitor_interval = 0  # Or else tqdm starts a thread, and a browser's Python has none.
