"""Where a match's games are played: in this process, in workers, or on a Dask cluster."""
