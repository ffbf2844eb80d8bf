"""The course as a static JupyterLite site, which runs in a browser with nothing installed.

The Python files here build the site. `page/` runs in its page, and `kernel/` in the
web worker that holds its Python.
"""
