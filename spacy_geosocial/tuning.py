"""Settings for a process that is ours alone, and does nothing but annotate."""

import gc
import os

YOUNG_OBJECTS = 50_000


def tune_process() -> None:
    """Before NumPy is imported, for all of it to take effect."""
    # A post is too little work to share among threads, which would only slow the other workers.
    for variable in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    # By default, the collector spends a tenth of a run on walking the components' tables of words.
    gc.set_threshold(YOUNG_OBJECTS)
