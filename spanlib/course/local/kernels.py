"""Kernels that run this very Python, whatever other kernels the machine has."""

import asyncio
import logging
import os
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager

from spanlib.spans import SpanError

START_SECONDS = 60

# Callers report what went wrong in their own words.
_SILENT = logging.Logger(__name__, logging.CRITICAL)


class ThisPython(KernelSpecManager):
    """Given nowhere to look for kernels, Jupyter offers its own interpreter as ``python3``."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.kernel_dirs = []

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        spec = super().get_kernel_spec(kernel_name)
        # Every start would print warnings that a learner can do nothing about.
        spec.argv.append("--IPKernelApp.log_level=ERROR")
        return spec


def try_cell(source: str, scratch: Path) -> None:
    """Run one cell in a new kernel that works in ``scratch``, and raise if anything goes wrong."""
    # Jupyter's sockets need this kind of loop, and Windows has another.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(_try_cell(source, scratch))


async def _try_cell(source: str, scratch: Path) -> None:
    manager = AsyncKernelManager(
        kernel_spec_manager=ThisPython(),
        kernel_name="python3",
        connection_file=str(scratch / "kernel.json"),
        log=_SILENT,
    )
    own = {"SPANLIB_PROGRESS": "off", "IPYTHONDIR": str(scratch / "ipython")}
    log, client = scratch / "kernel.log", None
    try:
        with log.open("wb") as file:
            await manager.start_kernel(cwd=scratch, env=os.environ | own, stdout=file, stderr=file)
        client = manager.client()
        client.start_channels()
        await client.wait_for_ready(START_SECONDS)
        reply = (await client.execute(source, reply=True, timeout=START_SECONDS))["content"]
    except (RuntimeError, OSError) as error:  # TimeoutError is an OSError.
        last_words = log.read_text(encoding="utf-8", errors="replace").strip().splitlines()
        raise SpanError(
            f"No kernel would run a cell: {(last_words or [str(error)])[-1]}"
        ) from error
    finally:
        if manager.has_kernel:
            await manager.shutdown_kernel(now=True)
        if client:
            client.stop_channels()
    if reply["status"] != "ok":
        raise SpanError(f"it started, but a trial cell raised {reply['ename']}: {reply['evalue']}")
