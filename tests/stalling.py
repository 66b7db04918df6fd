"""The `hilo` command, but a run's last part never comes, so a test can take its time to stop it."""

import time

from hilo.cli import main
from hilo.runs import runner


def stalling(plan, part, encoded=runner._encoded):
    if part.stop == plan.count:
        time.sleep(600)
    return encoded(plan, part)


runner._encoded = stalling
raise SystemExit(main())
