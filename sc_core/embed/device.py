"""Where PyTorch runs: on a GPU if there is one. `SEMCHANGE_DEVICE=cpu` keeps it off."""

import os
import platform
import shutil
from functools import cache


@cache
def device() -> str:
    """`cuda`, `mps` or `cpu`."""
    # Importing PyTorch takes seconds, which a machine with no GPU driver is spared.
    is_apple = (platform.system(), platform.machine()) == ("Darwin", "arm64")
    if os.environ.get("SEMCHANGE_DEVICE") == "cpu" or not (is_apple or shutil.which("nvidia-smi")):
        return "cpu"
    import torch

    found = torch.accelerator.current_accelerator(check_available=True)
    return found.type if found else "cpu"


def is_out_of_memory(error: RuntimeError) -> bool:
    """CUDA has an error class for it, and MPS only these words."""
    return "out of memory" in str(error)
