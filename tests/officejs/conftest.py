import shutil
from functools import partial

import pytest

from tests.officejs.relay import Node, Pane


@pytest.fixture(scope="session", autouse=True)
def node():
    if shutil.which("node") is None:
        pytest.skip("there is no node on PATH")
    started = Node()
    with started.process:
        yield started


@pytest.fixture
def pane(node):
    return partial(Pane, node)
