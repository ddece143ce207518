"""HTTP to one server. No proxy is used and no redirect followed, so the token goes nowhere else."""

import json
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import parse_qs, quote, urlsplit

from .default_token import default_token_for
from .errors import failure

TIMEOUT_SECONDS = 100.0


@dataclass(frozen=True)
class Response:
    url: str
    status: int
    headers: dict[str, str]
    """By name in lower case."""
    body: bytes

    def json(self) -> object:
        try:
            return json.loads(self.body)
        except ValueError as error:
            body = self.body[:200].decode(errors="replace")
            raise failure("not_taskkeel", url=self.url, status=self.status, body=body) from error


def _bearer(token: str | None) -> dict[str, str]:
    return {"authorization": f"Bearer {quote(token)}"} if token else {}


class Connection:
    def __init__(self, url: str, token: str | None = None) -> None:
        try:
            parts = urlsplit(url)
            self._host, self._port = parts.hostname or "", parts.port
        except ValueError as error:
            raise failure("invalid_url", url=url) from error
        if parts.scheme not in ("http", "https") or not self._host:
            raise failure("invalid_url", url=url)
        self._open = HTTPSConnection if parts.scheme == "https" else HTTPConnection
        self._path = f"{parts.path.rstrip('/')}/"
        self.url = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{self._path}"
        self.headers = _bearer(token or parse_qs(parts.query).get("token", [""])[0])

    def send(self, address: str, body: bytes | None = None, timeout: float = TIMEOUT_SECONDS) -> Response:
        """A POST if there is a body. `address` is relative, and already encoded."""
        try:
            http = self._open(self._host, self._port or self._open.default_port, timeout=timeout)
            try:
                sent = self.headers or _bearer(default_token_for(http, self._path))
                http.request("GET" if body is None else "POST", self._path + address, body, sent)
                reply = http.getresponse()
                headers = {name.lower(): value for name, value in reply.getheaders()}
                return Response(self.url, reply.status, headers, reply.read())
            finally:
                http.close()
        except (OSError, HTTPException, UnicodeError) as error:
            raise failure("unreachable", url=self.url, cause=error) from error
