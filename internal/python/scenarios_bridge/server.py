"""The process that imports torch once and forks a worker for each connection.

It never imports a provider, so a new worker reads the provider's files afresh, and a crash in one costs no second import.
"""

import contextlib
import gc
import json
import os
import select
import shutil
import signal
import socket
import sys
import tempfile
import traceback
from importlib import metadata
from typing import NoReturn

from . import worker
from .values import Json

# How long to wait between looks for workers that have ended or been abandoned, in seconds.
POLL_INTERVAL = 0.05


def main() -> None:
    """Say where the server listens, and serve until the program that started it ends."""
    folder = tempfile.mkdtemp(prefix="scenarios-")
    if os.fork() == 0:
        watch_parent(folder)
    address = os.path.join(folder, "python")
    listener = socket.socket(socket.AF_UNIX)
    listener.bind(address)
    listener.listen(1024)
    print(json.dumps({"address": address, "versions": versions()}), flush=True)
    # From here on, whatever a library prints goes to standard error, and an author's input() reads nothing.
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
    serve(listener)


def watch_parent(folder: str) -> NoReturn:
    """Kill every process of the group once standard input ends, which it does even if the parent is killed.

    This is a process of its own, so that it works however busy or stuck the others are.
    """
    os.close(sys.stdout.fileno())
    while os.read(sys.stdin.fileno(), 1):
        pass
    shutil.rmtree(folder, ignore_errors=True)
    os.killpg(0, signal.SIGKILL)
    os._exit(0)


def versions() -> dict[str, str]:
    """Return the versions of MAGMA's two packages."""
    found = {}
    for name in ("magma-core", "magma-scenarios"):
        try:
            found[name] = metadata.version(name)
        except metadata.PackageNotFoundError:
            found[name] = "unknown"
    return found


def serve(listener: socket.socket) -> NoReturn:
    """Fork a worker for each connection, and look after those that are running."""
    workers: dict[int, socket.socket] = {}
    while True:
        if select.select([listener], [], [], POLL_INTERVAL)[0]:
            connection = listener.accept()[0]
            pid = start_worker(connection, [listener, *workers.values()])
            if pid:
                workers[pid] = connection
        for pid, connection in list(workers.items()):
            if has_ended(pid, connection):
                workers.pop(pid).close()


def start_worker(connection: socket.socket, others: list[socket.socket]) -> int:
    """Fork a worker and return its process id, or 0 if it cannot start. The connection's first byte says what it needs."""
    if connection.recv(1) == b"S":
        try:
            from .world import prepare

            prepare()
        except Exception as error:
            tell(connection, {"problem": f"this interpreter cannot import MAGMA's simulation: {type(error).__name__}: {error}"})
            connection.close()
            return 0
    # The collector would otherwise walk the libraries' objects in every worker, and so copy the memory that they share.
    gc.freeze()
    pid = os.fork()
    if pid:
        return pid
    exit_now = os._exit
    try:
        for other in others:
            other.close()
        worker.serve(connection)
    except (BrokenPipeError, ConnectionResetError):
        pass
    except BaseException:
        traceback.print_exc(file=sys.__stderr__)
    exit_now(0)


def has_ended(pid: int, connection: socket.socket) -> bool:
    """Report a worker's end to its client. Kill a worker whose client has gone, since it may be stuck in an author's code."""
    hangup = select.poll()
    hangup.register(connection, select.POLLHUP)
    if hangup.poll(0):
        os.kill(pid, signal.SIGKILL)
    ended, status = os.waitpid(pid, os.WNOHANG)
    if ended:
        code = os.waitstatus_to_exitcode(status)
        how = f"it exited with the code {code}" if code >= 0 else f"it was ended by {signal.Signals(-code).name}"
        tell(connection, {"ended": how})
    return bool(ended)


def tell(connection: socket.socket, message: Json) -> None:
    """Send a message on a line of its own, even if a worker died in the middle of one."""
    with contextlib.suppress(OSError):
        connection.sendall(b"\n" + json.dumps(message).encode() + b"\n")
