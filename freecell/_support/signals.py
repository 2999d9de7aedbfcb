"""Ending in good order when the process is told to end."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

# What `kill` sends, and what a terminal sends when it is closed. Windows has only the first.
_ENDING = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def ending_as_interrupt(*, then_end: bool) -> Iterator[None]:
    """Make a signal that would end the process at once raise KeyboardInterrupt in the block.

    With `then_end`, the signal takes its usual course once the block has cleaned up. A signal that
    the program handles or ignores is left alone, and only the main thread can take any.
    """
    received: list[int] = []

    def interrupt(number: int, frame: object) -> None:
        received.append(number)
        if len(received) == 1:  # a second one must not cut the cleaning up short
            raise KeyboardInterrupt

    in_main = threading.current_thread() is threading.main_thread()
    taken = [each for each in _ENDING if in_main and signal.getsignal(each) is signal.SIG_DFL]
    try:
        for each in taken:
            signal.signal(each, interrupt)
        yield
    except (ImportError, RuntimeError) as error:  # what an import can turn an interrupt into
        if received:
            raise KeyboardInterrupt from error
        raise
    finally:
        for each in taken:
            signal.signal(each, signal.SIG_DFL)
        if received and then_end:
            signal.raise_signal(received[0])
