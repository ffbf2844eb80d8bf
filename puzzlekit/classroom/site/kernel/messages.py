"""Makes widgets' messages the same as on the desktop. start.js runs this file's text."""

from typing import Any


def swapped(value: Any, old: object, new: object) -> Any:
    """A copy of a message, with `new` wherever it has `old`."""
    if isinstance(value, dict):
        return {key: swapped(each, old, new) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [swapped(each, old, new) for each in value]
    return new if value is old else value


def translate_null() -> None:
    """Pyodide turns None into `undefined`, which JSON leaves out, and `null` into `jsnull`."""
    from pyodide.ffi import jsnull
    from pyodide_kernel.comm import Comm

    send, receive = Comm.publish_msg, Comm.handle_msg

    def publish_msg(comm: Comm, kind: str, data: Any = None, **rest: Any) -> None:
        send(comm, kind, swapped(data or {}, None, jsnull), **rest)

    Comm.publish_msg = publish_msg
    Comm.handle_msg = lambda comm, message: receive(comm, swapped(message, jsnull, None))


def answer_comm_info() -> None:
    """Say which widgets are alive, when page/kernels.js asks."""
    from pyodide_kernel import kernel_instance as kernel

    def answer(comm: Any, message: dict) -> None:
        comm.close(kernel.comm_info(message["content"]["data"].get("target_name", "")))

    kernel.comm_manager.register_target("comm_info", answer)


if __name__ == "__main__":
    translate_null()
    answer_comm_info()
