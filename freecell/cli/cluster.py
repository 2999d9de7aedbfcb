"""A Dask cluster as a survey's executor, with its failures as plain errors."""

import sys
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from typing import TYPE_CHECKING

from freecell.errors import FreeCellError

if TYPE_CHECKING:
    from distributed import Client

_CONNECT_SECONDS = 10


def _connect(address: str) -> "Client":
    try:
        from distributed import Client
    except ImportError:
        raise FreeCellError(
            "--scheduler needs Dask, in the extra cluster: pip install '.[cluster]'"
        ) from None
    if not address.strip():
        # Given no address, Dask would start a cluster of its own.
        raise ValueError("--scheduler needs an address, such as tcp://127.0.0.1:8786")
    try:
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise FreeCellError(f"no Dask scheduler answers at {address}: {error}") from error


@contextmanager
def cluster(address: str) -> Iterator[Executor]:
    """An executor on the scheduler at this address."""
    with _connect(address) as client:
        from distributed import KilledWorker

        if not client.nthreads():
            print("The scheduler has no workers yet: waiting for one.", file=sys.stderr)
        resume = "run the survey again to resume"
        try:
            yield client.get_executor()
        except KilledWorker as error:
            raise FreeCellError(
                f"workers keep dying on one chunk; if it is for want of memory, lower"
                f" --max-memory and {resume}"
            ) from error
        except Exception as error:
            # Dask has several errors for this, depending on what the client was doing.
            if client.status != "running":
                raise FreeCellError(f"the scheduler at {address} was lost; {resume}") from error
            if isinstance(error, CancelledError):
                raise FreeCellError(
                    f"the cluster at {address} was restarted, or cancelled the work; {resume}"
                ) from error
            raise
