"""Run indexing and embedding on a Dask cluster: `with sc_core.cluster.using(address):`."""

from sc_core.runtime.cluster import using

__all__ = ["using"]
