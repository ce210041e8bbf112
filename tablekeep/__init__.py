import os

# NumPy would start a thread for each core, which the map's small sums never use.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
