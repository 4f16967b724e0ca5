"""Translates a transcript's calls from another harness's tool and argument names to ours."""

from collections.abc import Mapping

from mootbox._replay.moves import Called
from mootbox._session.arguments import read_arguments
from mootbox._session.names import FINISH, Names, with_inner_calls
from mootbox.kit._tools import Tool


class NameMap(Names):
    def translate(self, name: str, args: object, tools: Mapping[str, Tool]) -> Called | None:
        def inner(name: str, args: object) -> tuple[str, object] | None:
            call = self._renamed(name, args, tools)
            return (call.tool, call.args) if call else None

        call = self._renamed(name, args, tools)
        if call and call.tool in tools and not (sent := read_arguments(call.args)).problem:
            ours = with_inner_calls(tools[call.tool], sent.data, inner)
            return call if ours == sent.data else Called(call.tool, ours)
        return call

    def _renamed(self, name: str, args: object, tools: Mapping[str, Tool]) -> Called | None:
        if name not in self.targets:
            return Called(name, args)
        target = self.targets[name]
        if target is None:
            return None
        tool = target.tool
        self.require_known(name, "tool", tool, [*tools, FINISH])
        self.require_fit(
            name, target, tools[tool].schema["properties"] if tool in tools else ["answer"]
        )
        sent = read_arguments(args)
        # Arguments that cannot be read are the agent's own mistake, which must replay as one.
        return Called(tool, args if sent.problem else target.translate(sent.data))
