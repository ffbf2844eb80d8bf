"""Show the kit's real code in a lesson."""

import inspect
import textwrap
from collections.abc import Callable
from typing import Any


def show_source(*functions: Callable[..., Any]) -> None:
    """Show how one or more of the kit's functions are written."""
    from IPython.display import display

    text = "\n\n".join(textwrap.dedent(inspect.getsource(function)) for function in functions)
    display({"text/plain": text, "text/markdown": f"```python\n{text}```"}, raw=True)
