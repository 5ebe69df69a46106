"""Large jobs: parts, workers, resuming and Dask."""
