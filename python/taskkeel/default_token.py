"""The token that `taskkeel serve` keeps for its user. It goes only to a server that proves that it has it already."""

import hmac
import secrets
from http.client import HTTPConnection
from pathlib import Path


def default_token_for(http: HTTPConnection, path: str) -> str | None:
    """Asks on the connection that will carry the token, so no other program can take the port in between."""
    try:
        token = (Path.home() / ".local" / "state" / "taskkeel" / "token").read_text().strip()
    except (FileNotFoundError, NotADirectoryError, PermissionError, RuntimeError):
        return None  # This user has no home folder, or has never run `taskkeel serve`.
    http.connect()
    address, port = http.sock.getpeername()[:2]
    challenge = secrets.token_hex(16)
    http.request("GET", f"{path}proof?challenge={challenge}")
    reply = http.getresponse()
    proof = hmac.new(token.encode(), f"{address} {port} {challenge}".encode(), "sha256").hexdigest()
    return token if hmac.compare_digest(reply.read(), proof.encode()) and not reply.will_close else None
