"""What every widget's frame says."""

RUN_TO_PLAY = "This is only a picture. Run this cell to play."
NOT_RUNNING = "Run this cell to play."  # where there is no picture

FRAME_WORDS = {
    "restarted": (
        "Python was restarted, so this has stopped working. "
        "Run the cells above it, then run this cell to play."
    ),
    "stopped": (
        "Python has stopped, so this has stopped working. Choose Restart Kernel in the "
        "Kernel menu, run the cells above, then run this cell to play."
    ),
    "offline": (
        "This page has lost touch with Python, and waits for it. If nothing happens, "
        "check that JupyterLab is still running, and reload the page."
    ),
    "busy": (
        "Python is busy. It will make your last moves when it is free, "
        "unless it is restarted first."
    ),
    "lost": "Your last move may not have reached Python. If it is missing, make it again.",
    "keys_near": "To use the keys here: click, or press Esc and then {key}.",
    "keys_far": "To use the keys here: click, or select this cell and press {key}.",
    "keys_click": "To use the keys here: click.",
    "keys_inside": "The keys work here. Tab goes from button to button, and Esc leaves.",
}
