"""Answers one connection's requests.

A request names an operation, its arguments, and the object that it starts `from`. An operation never changes that object: it makes a new
one, which is kept under the request's `id`. Only the latest objects are kept. For one that is gone the reply is `missing`, and the client
repeats the requests that made it.
"""

import gc
import json
import socket
import sys
from collections import OrderedDict
from collections.abc import Callable
from importlib import import_module, invalidate_caches

from . import authors, guards
from .values import BadOption, Json

MOST_KEPT = 1024
# How many new objects start a collection. At Python's own 700, looking through the kept objects takes a tenth of the time.
COLLECT_AFTER = 50_000

# The module that has each operation, as a function of the same name. Those that need torch are imported on first use.
OPERATIONS = {
    "providers": ["manifests", "locate"],
    "components": ["describe", "build", "begin", "draw", "draw_ahead", "state_text"],
    "episodes": ["names", "start", "enter", "call", "judge", "force", "settle", "key"],
    "surveys": ["survey", "rehearse", "shortfall"],
    "audits": ["content", "layout", "draws_of", "stored_forms", "pairings", "leaks", "leak_of"],
    "clues": ["clues"],
    "templates": ["template_of"],
    "pictures": ["picture", "outline", "shapes"],
}

# An operation takes the object that it starts from, if any, and the request's arguments. It returns a new object or None, and its result.
# A list of objects is kept under the request's id and those that follow it.
Operation = Callable[..., tuple[object, Json]]


def find_operation(name: str) -> Operation:
    """Return the function of an operation."""
    module = next(module for module, names in OPERATIONS.items() if name in names)
    operation: Operation = getattr(import_module("." + module, __package__), name)
    return operation


def serve(connection: socket.socket) -> None:
    """Answer requests until the connection ends."""
    encoder = json.JSONEncoder(separators=(",", ":"), allow_nan=False, check_circular=False)

    def send(message: Json) -> None:
        connection.sendall(encoder.encode(message).encode() + b"\n")

    # A provider's files may have changed since the server started. Cached bytecode would hide an edit made within the same second.
    invalidate_caches()
    sys.dont_write_bytecode = True
    gc.set_threshold(COLLECT_AFTER)
    guards.install(connection.fileno(), send)
    kept: OrderedDict[int, object] = OrderedDict()
    for line in connection.makefile("rb"):
        send(answer(json.loads(line), kept))


def answer(request: Json, kept: OrderedDict[int, object]) -> Json:
    """Return the reply to one request."""
    origins = []
    if origin := request.get("from"):
        if origin not in kept:
            return {"missing": True}
        kept.move_to_end(origin)
        origins.append(kept[origin])
    try:
        operation = find_operation(request["op"])
        with guards.running(request["timeout"], quiet=request.get("quiet", False)):
            made, result = operation(*origins, **request.get("arguments", {}))
    except BadOption as error:
        return {"error": {"kind": "option", "message": str(error)}}
    except guards.Hang as error:
        return {"error": {**authors.describe_error(error), "kind": "hang", "message": str(error)}}
    except BaseException as error:
        return {"error": authors.describe_error(error)}
    for offset, each in enumerate(made if isinstance(made, list) else [made]):
        if each is not None:
            kept[request["id"] + offset] = each
        if len(kept) > MOST_KEPT:
            kept.popitem(last=False)
    return {"result": result}
