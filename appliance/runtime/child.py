"""A process for work that would hold up presses, if a thread did it."""

import socket
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager


def module(name: str) -> list[str]:
    """The command that runs it, from its first import, with the lowest claim on the processor."""
    return ["nice", "-n", "19", sys.executable, "-P", "-m", name]


@contextmanager
def child(command: Sequence[str], *shared: socket.socket) -> Iterator[socket.socket]:
    """Gives the other end of its standard input, which is a socket, so nothing that it prints can garble it.

    It has a process group of its own, so that a Ctrl-C at the terminal is the box's to deal with.
    """
    import subprocess  # most evenings need no child

    ours, theirs = socket.socketpair()
    inherited = [each.fileno() for each in shared]
    with (
        ours,
        theirs,
        subprocess.Popen(command, stdin=theirs.fileno(), pass_fds=inherited, process_group=0) as process,
    ):
        theirs.close()
        try:
            yield ours
        finally:
            process.kill()
