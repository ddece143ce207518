"""The Node process that holds every rule, and the way to reach it."""

import asyncio
import json
import shutil
import time
from asyncio.subprocess import PIPE
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypedDict, cast

import aiohttp
from astrbot.api import logger
from yarl import URL

SCRIPT = Path(__file__).parent / "runtime" / "dist" / "astrbot.cjs"
NEEDS_NODE = (
    "Taskkeel needs Node.js 20.19 or later on the PATH: install it from https://nodejs.org, or with "
    "`conda install -c conda-forge nodejs`. Chats carry on without it. / "
    "Taskkeel 需要 Node.js 20.19 或更高版本，请从 https://nodejs.org 安装并加入 PATH。聊天不受影响。"
)
MAX_RESTART_DELAY = 30.0
RESTART_PATIENCE = 5.0


class ToolDefinition(TypedDict):
    name: str
    description: str
    inputSchema: dict[str, object]


class Greeting(TypedDict):
    url: str
    token: str
    summary: str
    tools: list[ToolDefinition]


class Answer(TypedDict, total=False):
    text: str
    failed: bool
    hide: list[str]


class UnavailableError(Exception):
    """The process gave no answer."""


class Engine:
    """Keeps one process running until `stop`."""

    def __init__(self, data: str, settings: Mapping[str, object]) -> None:
        self._arguments = [str(SCRIPT), data, json.dumps(settings)]
        self._greeting: Greeting | None = None
        self._keeper: asyncio.Task[None] | None = None
        # Set unless a start is under way that is worth waiting for.
        self._settled = asyncio.Event()
        # With a connection for each request, one that is refused has surely not been carried out.
        self._http = aiohttp.ClientSession(connector=aiohttp.TCPConnector(force_close=True, limit=0))

    async def start(self, on_ready: Callable[[Greeting], None]) -> None:
        self._keeper = asyncio.create_task(self._keep_running(on_ready))
        await self._wait_for_start(MAX_RESTART_DELAY)

    async def stop(self) -> None:
        if self._keeper:
            self._keeper.cancel()
            await asyncio.wait([self._keeper])
        self._settled.set()
        await self._http.close()

    async def ask(self, payload: Mapping[str, object], seconds: float = 10) -> Answer:
        """Sends a payload of src/hosts/astrbot/hooks.ts. Never raises: a failure is an answer too."""
        try:
            async with asyncio.timeout(seconds):
                response = await self.request("hook", json.dumps(payload, default=str).encode())
                answer = await response.json()
        except (UnavailableError, aiohttp.ClientError, TimeoutError) as error:
            answer = {"error": f"Taskkeel did not answer ({type(error).__name__}). AstrBot's log says why."}
        if "error" not in answer:
            return cast(Answer, answer)
        if self._greeting:
            logger.warning(answer["error"])
        return Answer(text=answer["error"], failed=True)

    async def request(self, address: str, body: bytes | None = None) -> aiohttp.ClientResponse:
        """A POST if there is a body. `address` is already encoded."""
        for _ in range(3):
            await self._wait_for_start(RESTART_PATIENCE)
            if not self._greeting:
                break
            try:
                return await self._http.request(
                    "GET" if body is None else "POST",
                    URL(self._greeting["url"] + address, encoded=True),
                    data=body,
                    headers={"authorization": f"Bearer {self._greeting['token']}"},
                    timeout=aiohttp.ClientTimeout(total=None),
                )
            except aiohttp.ClientConnectorError:
                await asyncio.sleep(0.1)  # It has just died, and the keeper is about to notice.
            except aiohttp.ClientError:
                break
        raise UnavailableError

    async def _wait_for_start(self, seconds: float) -> None:
        try:
            await asyncio.wait_for(self._settled.wait(), seconds)
        except TimeoutError:
            return

    async def _keep_running(self, on_ready: Callable[[Greeting], None]) -> None:
        delay, reported = 0.0, ""
        while True:
            began = time.monotonic()
            try:
                await self._run_once(on_ready)
                reported = ""
            except (OSError, ValueError) as error:
                if str(error) != reported:
                    logger.error(reported := str(error))
            if time.monotonic() - began > MAX_RESTART_DELAY:
                delay = 0.0
            if reported or delay > RESTART_PATIENCE / 2:
                self._settled.set()  # No chat should wait for a start that is likely to fail.
            await asyncio.sleep(delay)
            delay = min(2 * delay + 0.2, MAX_RESTART_DELAY)

    async def _run_once(self, on_ready: Callable[[Greeting], None]) -> None:
        """Returns when the process has ended, and raises if it does not start."""
        node = shutil.which("node")
        if not node:
            raise FileNotFoundError(NEEDS_NODE)
        process = await asyncio.create_subprocess_exec(node, *self._arguments, stdin=PIPE, stdout=PIPE, stderr=PIPE)
        assert process.stdin and process.stdout and process.stderr
        try:
            line = await process.stdout.readline()
            if not line:
                reason = (await process.stderr.read()).decode(errors="replace")[-1000:].strip()
                raise ChildProcessError(f"Taskkeel did not start: {reason}\n{NEEDS_NODE}")
            self._greeting = greeting = json.loads(line)
            on_ready(greeting)
            self._settled.set()
            async for warning in process.stderr:
                logger.warning(warning.decode(errors="replace").rstrip())
            logger.error("Taskkeel's process has ended, and is started again.")
            self._settled.clear()
        finally:
            self._greeting = None
            process.stdin.close()  # That ends it.
