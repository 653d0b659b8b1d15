"""A real Dask cluster on 127.0.0.1, whose processes can reach no other host."""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

# Unless it is told its address, Dask finds it by connecting a socket to a public DNS server.
LOOPBACK_ONLY = """
import os, runpy, sys

def guard(event, args):
    address = args[1] if event in ("socket.connect", "socket.sendto", "socket.bind") else None
    if isinstance(address, tuple) and address[0] not in ("127.0.0.1", "::1"):
        print("refused:", event, address, file=sys.stderr, flush=True)
        os._exit(99)

sys.addaudithook(guard)
runpy.run_module(sys.argv.pop(1), run_name="__main__", alter_sys=True)
"""
LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def guarded(module, *arguments):
    return [sys.executable, "-c", LOOPBACK_ONLY, module, *map(str, arguments)]


@contextmanager
def local_cluster(count):
    """Gives a client, and the processes: the scheduler and then each worker."""
    from distributed import Client

    processes = []
    with tempfile.TemporaryDirectory() as folder, Path(folder, "log").open("w") as log:

        def start(role, *options):
            command = guarded("dask", role, *LOCAL, "--scheduler-file", Path(folder, "scheduler.json"), *options)
            environment = os.environ | {"OMP_NUM_THREADS": "1", "TMPDIR": folder}
            processes.append(subprocess.Popen(command, stderr=log, cwd=folder, env=environment))

        try:
            start("scheduler", "--port", 0)
            for _ in range(count):
                start("worker", "--nthreads", 1, "--no-nanny")
            with Client(scheduler_file=Path(folder, "scheduler.json"), timeout=60, set_as_default=False) as client:
                client.wait_for_workers(count, timeout=60)
                yield client, processes
        finally:
            for process in processes:
                process.kill()
                process.wait()
            assert "refused:" not in Path(folder, "log").read_text()
