"""What every stage leans on: storage, caches and their keys, jobs, progress and Dask."""
