"""Add-in code, run by Node against a session in this process."""

import json
import subprocess
from pathlib import Path

from mootbox.kit._errors import SessionEnded
from mootbox_word._environment import Word
from tests.word.helper import FIXTURE, Desk

# `read` loads a property and gives it; `texts` gives those of a collection's items.
_PRELUDE = """
const doc = context.document, body = doc.body, sync = () => context.sync();
const read = async (object, name = "text") => (await context.sync(object.load(name)))[name];
const texts = async (all, name = "text") =>
  (await context.sync(all.load(name))).items.map((x) => x[name]);
const value = async (result) => (await context.sync(result)).value;
const find = (text) => body.search(text).getFirst();
"""


class Refused(Exception):
    def __init__(self, error):
        super().__init__(f"{error.get('code')}: {error.get('message')}")
        self.code, self.info = error.get("code"), error.get("debugInfo")


class Node:
    def __init__(self):
        script = Path(__file__).with_suffix(".mjs")
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        self.process = subprocess.Popen(["node", script], **pipes)
        self._say(Word.bridge.script())

    def _say(self, message):
        print(json.dumps(message), file=self.process.stdin, flush=True)

    def run(self, live, code):
        self._say(code)
        while "tool" in (message := json.loads(self.process.stdout.readline())):
            try:
                step = live.call(message["tool"], message["body"])
            except SessionEnded as ended:
                self._say({"error": str(ended), "code": "SessionEnded"})
                continue
            refusal = {
                "error": step.error and step.error.removeprefix(f"{step.code}: "),
                "code": step.code,
                "details": step.result,
            }
            self._say(step.result if step.ok else refusal)
        if "error" in message:
            raise Refused(message["error"])
        return message.get("value")


class Pane(Desk):
    """A session that add-in code works on."""

    def __init__(self, node, document=FIXTURE, cursor=None):
        super().__init__(document, cursor)
        self.node = node

    def script(self, code):
        return self.node.run(self.live, code)

    def run(self, code):
        """The code is the body of a `Word.run`."""
        return self.script(f"return Word.run(async (context) => {{ {_PRELUDE} {code}\n}});")

    def refusal(self, code):
        try:
            self.run(code)
        except Refused as refused:
            return refused.code
        return None

    @property
    def steps(self):
        return [inner for step in self.live.steps for inner in step.inner]
