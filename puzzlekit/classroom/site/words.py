"""All that the site's page says by itself."""

WORDS = {
    "loading_lab": "Loading JupyterLab. Python comes next: about 25 MB in all, the first time.",
    "loading_python": "Loading Python. You can read on, and cells will run when it is ready.",
    "loading": "Loading {name}, the first time that it is needed.",
    "load_failed": "Python could not be loaded. Check the connection, then reload the page.",
    "kept": "Your work is kept only in this browser.",
    "running": "A cell has run for {seconds} seconds.",
    "stop": "Stop it",
    "stop_title": "Stop the cell?",
    "stop_text": (
        "In a browser, the only way to stop a cell is to restart Python. Your code is saved, and "
        "only the variables are forgotten. Mend the loop, then run the cells from the top again."
    ),
    "restart": "Stop and restart",
    "cancel": "Cancel",
    "close": "Close",
    "download": "Download my work",
    "download_text": "Keep the file somewhere safe, or hand it in. Type your name for it:",
    "download_now": "Download",
    "nothing_yet": "You have not changed or made any file yet.",
    "bring_back": "Bring work back",
    "brought": "{name} is back.",
    "brought_same": "{name} is here already.",
    "brought_beside": "{name} was changed here too, so it is kept. The other one is {copy}.",
    "not_a_zip": "{name} is not a whole zip file. Choose the file that you downloaded here.",
    "reset": "Reset notebook",
    "reset_text": "{name} will be as it was handed out. Your version goes into the folder backups.",
    "reset_now": "Reset",
    "reset_done": "Your version is now {backup}.",
    "reset_same": "{name} is already as it was handed out.",
    "reset_what": "First open the lesson or the exercises that you want to reset.",
    "failed": "That did not work",
    "not_kept": (
        "{name} could not be kept, although Python wrote it: {reason}. Download your work now."
    ),
}
