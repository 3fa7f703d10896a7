"""Starting kgbuild's and Oxigraph's servers on loopback, and a lean client for both."""

import json
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode

from benchmarks.processes import KGBUILD, measure

LOOPBACK = "127.0.0.1"
Rows = list[dict[str, object]]


class Client(HTTPConnection):
    """One connection, which reopens when it has been closed."""

    def __init__(self, port: int) -> None:
        super().__init__(LOOPBACK, port, timeout=300)

    def get(self, path: str, **parameters: object) -> tuple[int, bytes]:
        accept = {"Accept": "application/sparql-results+json"}
        self.request("GET", f"{path}?{urlencode(parameters, doseq=True)}", headers=accept)
        response = self.getresponse()
        return response.status, response.read()

    def time(self, path: str, **parameters: object) -> float:
        """Give the milliseconds that a request takes. It must succeed."""
        start = time.perf_counter()
        status, body = self.get(path, **parameters)
        if status != 200:
            raise SystemExit(f"{path} answered {status}: {body.decode()}")
        return 1000 * (time.perf_counter() - start)


def rows(answer: bytes) -> Rows:
    """Read SPARQL results in JSON."""
    bindings: Rows = json.loads(answer)["results"]["bindings"]
    return bindings


@contextmanager
def kgbuild_server(store: Path) -> Iterator[int]:
    """Serve a store, and give the port."""
    port = _free_port()
    with _running(port, *KGBUILD, "serve", "--store", store, "--port", port):
        yield port


@contextmanager
def oxigraph_server(triples: Path, folder: Path) -> Iterator[int]:
    """Load a file into a new Oxigraph database, optimise and serve it, and give the port."""
    program = shutil.which("oxigraph") or shutil.which("oxigraph", path=Path(sys.executable).parent)
    if not program:
        raise SystemExit("The oxigraph command is missing. Run `pip install oxigraph`.")
    measure(program, "load", "--location", folder, "--file", triples)
    measure(program, "optimize", "--location", folder)
    port = _free_port()
    address = f"{LOOPBACK}:{port}"
    with _running(port, program, "serve-read-only", "--location", folder, "--bind", address):
        yield port


def _free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as listener:
        return int(listener.getsockname()[1])


@contextmanager
def _running(port: int, *command: object) -> Iterator[None]:
    with subprocess.Popen(list(map(str, command)), stderr=subprocess.DEVNULL) as process:
        try:
            while process.poll() is None:
                with suppress(ConnectionError):
                    socket.create_connection((LOOPBACK, port)).close()
                    break
                time.sleep(0.05)
            else:
                raise SystemExit(f"{command} did not start.")
            yield
        finally:
            process.terminate()
