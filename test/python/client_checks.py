"""The client as pip installed it. client.test.ts runs this in a scratch folder."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from unittest.mock import patch

from taskkeel import Taskkeel, TaskkeelError
from taskkeel.connection import Connection

START = {"action": "start", "title": "修码头", "rules": ["Keep the ferry running"], "todos": ["Survey", "Build"]}


def servers(parent):
    found = subprocess.run(["pgrep", "--parent", str(parent), "--full", "serve --attached"], capture_output=True)
    return [int(pid) for pid in found.stdout.split()]


class Checks(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(dir=".")).resolve()

    def failure_of(self, work):
        with self.assertRaises(TaskkeelError) as caught:
            work()
        return caught.exception

    def program(self, name, text):
        (self.folder / name).write_text(text)
        (self.folder / name).chmod(0o755)
        return self.folder / name

    def test_runs_a_task_from_start_to_archive_across_a_restart(self):
        with Taskkeel.start(self.folder) as keel:
            self.assertEqual(
                [tool["function"]["name"] for tool in keel.tools()], ["task_list", "task_note", "task_archive"]
            )
            self.assertEqual(keel.brief(), "")
            todos = [{"content": "Survey", "status": "in_progress", "check": "make survey"}, "Build"]
            slug = keel.call("task_list", json.dumps({**START, "todos": todos})).data["slug"]
            keel.call("task_note", {"file": "research", "text": "Two piles are rotten"})
        self.assertEqual(servers(os.getpid()), [])
        self.assertEqual(self.failure_of(keel.brief).code, "closed")

        with Taskkeel.start(self.folder) as keel:
            for part in ["修码头", "Keep the ferry running", "Two piles are rotten"]:
                self.assertIn(part, keel.brief())
            ran = {"name": "sh", "kind": "shell", "command": "make survey"}
            self.assertEqual(keel.event("tool_finished", tool=ran, outcome="failure"), {})
            self.assertIn("#1", keel.event("tool_finished", tool=ran, outcome="success")["context"])
            self.assertEqual(keel.call("task_list", {"action": "advance", "id": 2}).data["action"], "archived")
            self.assertIn(slug, keel.call("task_archive", {"action": "search", "keyword": "rotten"}).text)
        self.assertTrue((self.folder / "archive" / slug / "01_research.md").exists())

    def test_answers_a_wrong_call_and_raises_for_a_wrong_event(self):
        with Taskkeel.start(self.folder, language="zh") as keel:
            for name, arguments, code in [
                ("task_list", '{"action": "sta', "invalid_argument"),
                ("task_list", {"action": "advance", "id": 1}, "no_task"),
                ("no/such tool?", {}, "unknown_tool"),
                ("task_note", {"file": "note", "text": "x" * 3_000_000}, "limit_exceeded"),
            ]:
                reply = keel.call(name, arguments)
                self.assertEqual((reply.ok, reply.code), (False, code))
                self.assertRegex(reply.text, "[一-鿿]")
            self.assertIn("outcome", str(self.failure_of(lambda: keel.event("tool_finished", tool={"name": "sh"}))))

    def test_serves_threads_and_scopes_and_outlives_its_server(self):
        with Taskkeel.start(self.folder) as keel, ThreadPoolExecutor(4) as pool:
            chats = [keel.for_session("s", scope=f"群 {n}&") for n in range(4)]
            os.kill(servers(os.getpid())[0], signal.SIGKILL)
            keel.tools()
            self.assertTrue(all(pool.map(lambda chat: chat.call("task_list", START).ok, chats)))
            self.assertEqual(keel.brief(), "")
            self.assertEqual(len(servers(os.getpid())), 1)

    def test_takes_its_server_along_when_it_is_killed(self):
        script = "import sys, taskkeel; keel = taskkeel.Taskkeel.start(sys.argv[1]); print(flush=True); input()"
        pipe = subprocess.PIPE
        with subprocess.Popen([sys.executable, "-c", script, self.folder], stdin=pipe, stdout=pipe) as child:
            child.stdout.readline()
            [server] = servers(child.pid)
            child.kill()
        # In a container with no init, a process that has ended stays in the table.
        while subprocess.run(["ps", "-o", "stat=", str(server)], capture_output=True).stdout[:1] not in (b"", b"Z"):
            pass

    def test_reaches_a_running_server_and_no_proxy(self):
        command = [
            "taskkeel",
            "serve",
            "--attached",
            "--json",
            "--port",
            "0",
            "--token",
            "口令 1",
            "--root",
            self.folder,
        ]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
            url = json.loads(server.stdout.readline())["url"]
            with patch.dict(os.environ, http_proxy="not a proxy"), Taskkeel(url, token="口令 1") as keel:
                self.assertTrue(keel.call("task_list", START).ok)
            self.assertEqual(self.failure_of(lambda: Taskkeel(url).call("task_list", START)).code, "unauthorized")

    def test_gives_the_default_token_only_to_the_users_own_server(self):
        command = ["taskkeel", "serve", "--attached", "--json", "--port", "0", "--root", self.folder]
        with (
            patch.dict(os.environ, HOME=str(self.folder)),
            subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server,
        ):
            printed = json.loads(server.stdout.readline())["url"]
            url, token = printed.split("?token=")
            self.assertTrue(Taskkeel(url).call("task_list", START).ok)
            with patch.dict(os.environ, HOME=str(self.folder / "stranger")):
                self.assertEqual(self.failure_of(Taskkeel(url).tools).code, "unauthorized")
                self.assertEqual(len(Taskkeel(printed).tools()), 3)

            heard = []

            class Relay(SimpleHTTPRequestHandler):
                protocol_version = "HTTP/1.1"

                def do_GET(self):
                    heard.append(f"{self.path} {self.headers}")
                    body = Connection(url, "wrong").send(self.path[1:]).body
                    self.send_response(200)
                    self.send_header("content-length", str(len(body)))
                    self.end_headers()
                    self.wfile.write(body)

            with HTTPServer(("127.0.0.1", 0), Relay) as other:
                threading.Thread(target=other.handle_request).start()
                keel = Taskkeel(f"http://127.0.0.1:{other.server_port}")
                self.assertEqual(self.failure_of(keel.tools).code, "unauthorized")
            self.assertEqual(len(heard), 2)
            self.assertNotIn(token, "".join(heard))

    def test_says_what_is_wrong_with_an_address(self):
        for url in ["localhost:4747", "http://localhost:port", ""]:
            self.assertEqual(self.failure_of(lambda url=url: Taskkeel(url)).code, "invalid_url")
        with socket.socket() as deaf:
            deaf.bind(("127.0.0.1", 0))
            keel = Taskkeel(f"http://127.0.0.1:{deaf.getsockname()[1]}")
            self.assertEqual(self.failure_of(keel.tools).code, "unreachable")
        with HTTPServer(("127.0.0.1", 0), SimpleHTTPRequestHandler) as other:
            threading.Thread(target=other.handle_request).start()
            keel = Taskkeel(f"http://127.0.0.1:{other.server_port}")
            self.assertEqual(self.failure_of(keel.tools).code, "not_taskkeel")

    def test_blames_node_only_when_it_is_to_blame(self):
        command = shutil.which("taskkeel")
        with patch.dict(os.environ, PATH=str(self.folder)):
            self.assertEqual(self.failure_of(Taskkeel.start).code, "node_missing")
            for body, code, words in [
                ("echo v20.18.3", "node_too_old", "is v20.18.3"),
                ("echo GLIBC_2.28 not found >&2; exit 1", "node_broken", "GLIBC_2.28"),
            ]:
                self.program("node", f"#!/bin/sh\n{body}\n")
                error = self.failure_of(lambda: Taskkeel.start(command=command))
                self.assertEqual(error.code, code)
                self.assertIn(words, str(error))
            with patch.dict(os.environ, LANG="zh_CN.UTF-8"):
                self.assertIn("无法运行", str(error))

        self.assertEqual(self.failure_of(lambda: Taskkeel.start(command="gone.cjs")).code, "not_installed")
        for start, cause in [
            (lambda: Taskkeel.start(self.program("a-file", "")), "a-file"),
            (lambda: Taskkeel.start(command=self.program("part.cjs", "require('./lost.cjs')")), "Cannot find module"),
            (lambda: Taskkeel.start(command=self.program("mute.cjs", "process.exit(7)")), "exit code 7"),
        ]:
            error = self.failure_of(start)
            self.assertEqual(error.code, "start_failed")
            self.assertIn(cause, str(error))
            self.assertNotIn("Node", str(error))
        with patch("taskkeel.process.START_SECONDS", 0.1):
            stuck = self.program("stuck.cjs", "process.stdin.resume()")
            self.assertEqual(self.failure_of(lambda: Taskkeel.start(command=stuck)).code, "start_timed_out")


unittest.main(warnings="error")
