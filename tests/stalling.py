"""The `hilo` command, but a run's last part never comes, so a test can take its time to stop it."""

import time

from hilo.cli import main
from hilo.runs import on_disk


def stalling(plan, part, play=on_disk._play_as_parquet):
    if part.stop == plan.count:
        time.sleep(600)
    return play(plan, part)


on_disk._play_as_parquet = stalling
raise SystemExit(main())
