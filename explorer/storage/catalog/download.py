"""Bringing one file from the network, with progress, cancelling and a time-out.

The socket is read on a thread of its own, because a read that waits cannot be interrupted:
the caller stays free to give up at once, and that thread ends by the time-out at the latest.
"""

import os
import queue
import threading
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO
from urllib.parse import urlsplit

from explorer.core.progress import checkpoint, report
from explorer.storage.catalog.entries import HubModel, megabytes
from explorer.version import __version__

if TYPE_CHECKING:
    from httpx2 import Client

_TIMEOUT_SETTINGS = ("TOKEN_EXPLORER_TIMEOUT", "HF_HUB_DOWNLOAD_TIMEOUT")
_TIMEOUT_SECONDS = 15.0
_LONGEST_TIMEOUT_SECONDS = 3_600.0
_POLL_SECONDS = 0.05

_Arrival = int | bytes | Exception | None
"""The size if the server tells it, then the chunks, then an error or None for the end."""


class DownloadError(Exception):
    """The cause, as a clause. `status` is the server's HTTP status if it refused."""

    def __init__(self, cause: str, status: int | None = None) -> None:
        super().__init__(cause)
        self.status = status


def hub_address(model: HubModel, file: str) -> str:
    from huggingface_hub import hf_hub_url

    endpoint = os.environ.get("HF_ENDPOINT", "").rstrip("/") or None
    try:
        return hf_hub_url(model.hub_id, file, revision=model.revision, endpoint=endpoint)
    except ValueError as error:
        raise DownloadError("that is not a valid hub id") from error


def download(address: str, target: Path, activity: str, most_bytes: int, size: int = 0) -> None:
    """Write what is at `address` to `target`, which the caller removes if this fails."""
    done = 0
    report(activity, done, size)
    with closing(_Transfer(address)) as transfer, target.open("wb") as file:
        for arrival in transfer:
            if isinstance(arrival, int):
                size = arrival
            else:
                done += file.write(arrival)
            if max(done, size) > most_bytes:
                raise DownloadError(f"the file is larger than {megabytes(most_bytes)}")
            report(activity, done, size)


def download_part(address: str, part: range, file: BinaryIO, activity: str) -> None:
    """Write these bytes of what is at `address`.

    From a server that cannot send a part, the file is read up to the part's end.
    """
    done = 0
    report(activity, done, len(part))
    with closing(_Transfer(address, part)) as transfer:
        for arrival in transfer:
            if isinstance(arrival, bytes):
                first, last = part.start - transfer.start, part.stop - transfer.start
                file.write(arrival[max(first - done, 0) : last - done])
                done += len(arrival)
                report(activity, min(done, last), last)
                if done >= last:
                    return
    raise DownloadError("it was cut off")


def _timeout() -> float:
    for setting in _TIMEOUT_SETTINGS:
        try:
            seconds = float(os.environ.get(setting, ""))
        except ValueError:
            continue
        if seconds > 0:
            return min(seconds, _LONGEST_TIMEOUT_SECONDS)
    return _TIMEOUT_SECONDS


class _Transfer:
    def __init__(self, address: str, part: range | None = None) -> None:
        self._address, self._part, self._seconds = address, part, _timeout()
        self.start = 0
        """Where in the file the chunks begin."""
        try:
            self._host = urlsplit(address).hostname or address
        except ValueError:
            self._host = address
        self._arrivals: queue.SimpleQueue[_Arrival] = queue.SimpleQueue()
        self._wanted = True

    def __iter__(self) -> Iterator[int | bytes]:
        # Its client follows the user's proxy, certificate and offline settings. Given only an
        # address, it sends no token and no telemetry.
        from huggingface_hub import get_session

        try:
            client = get_session()
        except (OSError, ValueError, ImportError) as error:
            raise DownloadError("the proxy or certificate settings cannot be used") from error
        threading.Thread(target=self._read, args=(client,), daemon=True).start()
        while (arrival := self._next()) is not None:
            if isinstance(arrival, Exception):
                raise arrival
            yield arrival

    def close(self) -> None:
        self._wanted = False

    def _next(self) -> _Arrival:
        deadline = time.monotonic() + self._seconds
        while time.monotonic() < deadline:
            checkpoint()
            try:
                return self._arrivals.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                continue
        raise DownloadError(f"{self._host} sent nothing for {self._seconds:g} s")

    def _read(self, client: "Client") -> None:
        headers = {"User-Agent": f"token-explorer/{__version__}", "Accept-Encoding": "identity"}
        if part := self._part:
            headers["Range"] = f"bytes={part.start}-{part.stop - 1}"
        answered = False
        try:
            # Longer than the caller waits, so that a time-out always has the caller's wording.
            stream = client.stream("GET", self._address, headers=headers, timeout=self._seconds + 1)
            with stream as response:
                answered, status = True, response.status_code
                if part and status == 206:
                    self.start = part.start
                elif status != 200:
                    raise DownloadError(f"{self._host} answered with status {status}", status)
                if (length := response.headers.get("Content-Length", "")).isdecimal():
                    self._arrivals.put(int(length))
                for chunk in response.iter_bytes():
                    if not self._wanted:
                        return
                    self._arrivals.put(chunk)
            self._arrivals.put(None)
        except Exception as error:  # Whatever it is, the caller is waiting to hear of it.
            self._arrivals.put(self._explained(error, answered))

    def _explained(self, error: Exception, answered: bool) -> DownloadError:
        from huggingface_hub.errors import OfflineModeIsEnabled

        if isinstance(error, DownloadError):
            return error
        if isinstance(error, OfflineModeIsEnabled):
            return DownloadError("HF_HUB_OFFLINE forbids downloads")
        if "CERTIFICATE" in str(error).upper():
            return DownloadError(f"the certificate of {self._host} is not trusted")
        return DownloadError("it was cut off" if answered else f"{self._host} cannot be reached")
