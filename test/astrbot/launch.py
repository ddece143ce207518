"""Runs AstrBot in the current folder, as `astrbot run` does."""

import asyncio
from pathlib import Path

from astrbot.core.utils import llm_metadata


async def stay_offline() -> None:
    """AstrBot has no setting that turns this download off."""


llm_metadata.update_llm_metadata = stay_offline

from astrbot.cli.commands.cmd_run import run_astrbot  # noqa: E402

asyncio.run(run_astrbot(Path.cwd()))
