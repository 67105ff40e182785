"""An export in another process, so that the window stays alive: threads cannot share pygame's fonts."""

import multiprocessing
import signal
from contextlib import suppress
from threading import Thread
from typing import Any

from game.ui.export.kinds import Export, ExportError


def _work(export: Export, pipe: Any) -> None:
    """Sends each share that is done, and last what went wrong, or nothing.

    Once the window has hung up, or crashed, sending fails, and that removes the unfinished file.
    """
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the window's business
    # Only here: in the window's process, loading the painters and encoders would freeze a frame.
    from game.ui.export.exporting import write_export

    problem = ""
    try:
        write_export(export, pipe.send)
    except ExportError as error:
        problem = str(error)
    with suppress(OSError):
        pipe.send(problem)


class Exporter:
    """It starts at once. When it is `finished`, the file is there unless there is a `problem`."""

    def __init__(self, export: Export) -> None:
        self.done, self.finished, self.problem = 0.0, False, ""
        self._cancelled = False
        # Even starting can block, while the new process is still importing.
        Thread(target=self._run, args=(export,), name="exporter").start()

    def cancel(self) -> None:
        self._cancelled = True

    def _run(self, export: Export) -> None:
        context = multiprocessing.get_context("spawn")
        pipe, theirs = context.Pipe(duplex=False)
        worker = context.Process(target=_work, args=(export, theirs), name="blindtide-export")
        problem = "The export stopped before it was finished."
        with suppress(EOFError, OSError), pipe:
            with theirs:
                worker.start()
            while not self._cancelled:
                if not pipe.poll(0.05):
                    continue
                if isinstance(message := pipe.recv(), str):
                    problem = message
                    break
                self.done = message
        if worker.pid is not None:
            worker.join()
        # A file that was whole just as it was cancelled is kept, and said to be there.
        self.problem = "" if self._cancelled and export.path.exists() else problem
        self.finished = True
