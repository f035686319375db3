"""Keeps an author's prints, hangs and crashes from breaking the protocol, and finds the line that each came from."""

import contextlib
import faulthandler
import io
import os
import signal
import sys
import time
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from types import FrameType
from typing import NoReturn

from . import authors
from .values import Json

# How long our own slow work may take, such as an import, a new scene or a call on PhysX, in seconds.
LONG_WORK = 300.0
# How many lines one print statement may write before it is hidden, and how many idle seconds start the count again.
MOST_PRINTS = 50
PRINTS_FORGOTTEN_AFTER = 1.0


class Hang(BaseException):
    """Raised inside an author's code that has run for too long. It is no Exception, so that `except Exception` lets it pass."""


class Prints(io.TextIOBase):
    """Stands for standard output and error, and sends each line to the client with the place that printed it."""

    encoding = "utf-8"

    def __init__(self, send: Callable[[Json], None]) -> None:
        self.send = send
        self.quiet = False
        self.unfinished = ""
        self.place = authors.NOWHERE
        self.counts: Counter[authors.Place] = Counter()
        self.last_busy = 0.0

    @property
    def buffer(self) -> io.BufferedWriter:
        """Return where raw bytes go, which is the real standard error."""
        assert sys.__stderr__ is not None and isinstance(sys.__stderr__.buffer, io.BufferedWriter)
        return sys.__stderr__.buffer

    def fileno(self) -> int:
        return self.buffer.fileno()

    def write(self, text: str) -> int:
        caller = sys._getframe(1)
        # What MAGMA and ManiSkill say of their own progress is not the author's.
        if self.quiet or caller.f_globals.get("__name__", "").startswith(("magma_core.", "mani_skill.", "mplib.")):
            return len(text)
        self.place = authors.caller_place(caller)
        *lines, self.unfinished = (self.unfinished + text).split("\n")
        for line in lines:
            self.send_line(line)
        return len(text)

    def send_line(self, line: str) -> None:
        self.counts[self.place] += 1
        if self.counts[self.place] == MOST_PRINTS + 1:
            line = "(more lines from here are hidden)"
        if self.counts[self.place] <= MOST_PRINTS + 1:
            self.send({"print": {"message": line[:2000], **self.place._asdict()}})

    def finish(self) -> None:
        """Send a last line that has no line end."""
        if self.unfinished:
            self.send_line(self.unfinished)
            self.unfinished = ""
        self.last_busy = time.monotonic()


_prints = Prints(lambda message: None)
_timeout = LONG_WORK


def install(descriptor: int, send: Callable[[Json], None]) -> None:
    """Guard this process. A crash writes its stack to the descriptor, where the client reads it."""
    _prints.send = send
    sys.stdout = _prints
    sys.stderr = _prints
    warnings.simplefilter("ignore")
    faulthandler.enable(descriptor, all_threads=False)
    signal.signal(signal.SIGALRM, raise_hang)
    # Hang cannot reach a loop in C, or one that catches everything. The client then ends the worker, and reads the place from this stack.
    faulthandler.register(signal.SIGALRM, descriptor, all_threads=False, chain=True)
    real_exit = os._exit
    worker = os.getpid()

    def exit_with_stack(status: int) -> NoReturn:
        if os.getpid() == worker:
            faulthandler.dump_traceback(descriptor, all_threads=False)
        real_exit(status)

    os._exit = exit_with_stack


def raise_hang(number: int, frame: FrameType | None) -> None:
    raise Hang(f"it did not return within {_timeout:g}s")


def allow(seconds: float) -> None:
    """Start the clock."""
    global _timeout
    _timeout = seconds
    signal.setitimer(signal.ITIMER_REAL, seconds)


@contextlib.contextmanager
def running(seconds: float, *, quiet: bool) -> Iterator[None]:
    """Run one operation against the clock."""
    if time.monotonic() - _prints.last_busy > PRINTS_FORGOTTEN_AFTER:
        _prints.counts.clear()
    _prints.quiet = quiet
    allow(seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        _prints.finish()


@contextlib.contextmanager
def long_work() -> Iterator[None]:
    """Give more time to work that is slow by nature, and tell the client to wait for it."""
    before = _timeout
    _prints.send({"wait": max(before, LONG_WORK)})
    allow(max(before, LONG_WORK))
    try:
        yield
    finally:
        _prints.send({"wait": before})
        allow(before)
