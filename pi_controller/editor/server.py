"""Serves the page on this computer alone, under a secret address, and hands its requests on."""

import inspect
import secrets
import socket
import tempfile
import threading
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, Final, NamedTuple, TypeAlias

import msgspec
import uvicorn
from msgspec.structs import asdict
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket, WebSocketDisconnect

from pi_controller import art
from pi_controller.core.errors import BadInput, Unavailable
from pi_controller.core.pictures import ON_A_TABLE
from pi_controller.editor import palette
from pi_controller.editor.card_set import CardSet
from pi_controller.editor.desk import Desk, Done
from pi_controller.editor.drives import Drive, plugged_in
from pi_controller.editor.pictures import Picture
from pi_controller.editor.voices import installed_synthesiser
from pi_controller.settings import Settings
from pi_controller.studio.recorder import Synthesiser
from pi_controller.web import listen_at, server_for

LOOPBACK: Final = "127.0.0.1"

_Handler: TypeAlias = Callable[..., Any]

_TEXT_LIMIT, _FILE_LIMIT = 2**20, ON_A_TABLE.mebibytes * 2**20
# The parameter by which a handler takes a file.
_FILE = "data"
_WRONG_ADDRESS = "This is not the card editor's address. Use the whole of the one that it printed."


class _Refusal(msgspec.Struct, frozen=True):
    refusal: str
    status: int


class Editor(NamedTuple):
    address: str
    file: Path
    server: uvicorn.Server
    listener: socket.socket

    def run(self) -> None:
        """Until it is interrupted, or the server is told to exit."""
        self.server.run([self.listener])


@contextmanager
def open_editor(
    file: Path,
    settings: Settings,
    drives: Callable[[], Iterable[Drive]] = plugged_in,
    synthesiser: Callable[[], Synthesiser | None] = installed_synthesiser,
) -> Iterator[Editor]:
    """It listens already, so a browser may be opened before it is run. Raises `BadInput`."""
    cards, secret = CardSet(file), secrets.token_urlsafe(16)
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        closing(Desk(cards, settings, Path(scratch).resolve(), drives, synthesiser())) as desk,
        listen_at(LOOPBACK) as listener,
    ):
        port = listener.getsockname()[1]
        hosts = f"{LOOPBACK}:{port}", f"localhost:{port}"
        app = Starlette(
            routes=[Mount(f"/{secret}", routes=_routes(desk))],
            exception_handlers={404: lambda *_: PlainTextResponse(_WRONG_ADDRESS, 404)},
        )
        server = server_for(app, lambda: hosts, connections=200, message_bytes=_TEXT_LIMIT)
        yield Editor(f"http://{hosts[0]}/{secret}/", cards.file, server, listener)


def _routes(desk: Desk) -> list[BaseRoute]:
    one_at_a_time = threading.Lock()

    def with_the_cards(job: Callable[[], object]) -> object:
        """Each reply brings the cards as they now are, whoever has changed them."""
        with one_at_a_time:
            desk.cards.refresh()
            return {"result": job(), "state": desk.state()}

    def poll() -> Done:
        return Done()

    in_turn: list[_Handler] = [
        *(poll, desk.edit, desk.delete, desk.renumber, desk.undo, desk.redo, desk.dismiss),
        *(desk.bring, desk.photograph, desk.turn, desk.record, desk.erase, desk.synthesise),
        *(desk.judge, desk.play, desk.print, desk.packing, desk.fill, desk.show_folder),
        desk.in_capitals,
    ]
    # These change nothing, so a picture never waits for the disk.
    at_once: list[_Handler] = [desk.thumbnail, desk.clip, palette.words, palette.our_cards]
    return [
        *(_route(each, "POST", with_the_cards) for each in in_turn),
        *(_route(each, "GET") for each in at_once),
        # At each key, a request would cost the browser more than the picture does.
        _socket(desk.look),
        Mount("/printed", StaticFiles(directory=desk.printed)),
        Mount("/fonts", StaticFiles(directory=Path(art.__file__).with_name("assets"))),
        Mount("/", StaticFiles(directory=Path(__file__).with_name("page"), html=True)),
    ]


def _route(
    handler: _Handler, method: str, run: Callable[[Callable[[], object]], object] = lambda f: f()
) -> Route:
    """The arguments come as JSON, or in the address if there is no body or that is a file."""
    shape, takes_a_file = _shape_for(handler), _FILE in inspect.signature(handler).parameters

    async def answer(request: Request) -> object:
        body = await _body(request, _FILE_LIMIT if takes_a_file else _TEXT_LIMIT)
        if takes_a_file or method == "GET":
            sent = msgspec.convert(dict(request.query_params), shape, strict=False)
        else:
            sent = msgspec.json.decode(body, type=shape)
        arguments = asdict(sent) | ({_FILE: body} if takes_a_file else {})
        return await run_in_threadpool(run, partial(handler, **arguments))

    async def respond(request: Request) -> Response:
        return _response(await _explained(answer(request)))

    return Route(f"/{handler.__name__}", respond, methods=[method])


def _socket(handler: _Handler) -> WebSocketRoute:
    """Each message holds arguments as JSON, and is answered with the result or a `_Refusal`."""
    shape = _shape_for(handler)

    async def answer(message: str) -> object:
        return await run_in_threadpool(handler, **asdict(msgspec.json.decode(message, type=shape)))

    async def converse(line: WebSocket) -> None:
        await line.accept()
        with suppress(WebSocketDisconnect):
            async for message in line.iter_text():
                reply = await _explained(answer(message))
                await line.send_text(msgspec.json.encode(reply).decode())

    return WebSocketRoute(f"/{handler.__name__}", converse)


def _shape_for(handler: _Handler) -> type[msgspec.Struct]:
    """The handler's own parameters say what must be sent to it."""
    fields = [
        (name, each.annotation, msgspec.NODEFAULT if each.default is each.empty else each.default)
        for name, each in inspect.signature(handler).parameters.items()
        if name != _FILE
    ]
    return msgspec.defstruct(handler.__name__, fields)


async def _explained(answer: Awaitable[object]) -> object:
    try:
        return await answer
    except (BadInput, Unavailable, OSError) as error:
        return _Refusal(str(error), 422)
    except (msgspec.DecodeError, RecursionError, ClientDisconnect) as error:
        return _Refusal(f"The editor cannot take that: {error}.", 400)


async def _body(request: Request, limit: int) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise BadInput(f"That is over the limit of {limit // 2**20} MiB. Make it smaller.")
    return bytes(body)


def _response(result: object) -> Response:
    if isinstance(result, _Refusal):
        return PlainTextResponse(result.refusal, result.status)
    if isinstance(result, Picture):
        return Response(result.data, media_type=result.media_type)
    if isinstance(result, bytes):
        return Response(result, media_type="audio/wav")
    return Response(msgspec.json.encode(result), media_type="application/json")
