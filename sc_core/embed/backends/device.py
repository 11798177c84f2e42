"""Where PyTorch runs: on an NVIDIA GPU if there is one. `SEMCHANGE_DEVICE=cpu` keeps it off.

Apple's GPU is used only with `SEMCHANGE_DEVICE=mps`. PyTorch 2.13 crashes when two threads use it
at once, as the dashboard's jobs do: https://github.com/pytorch/pytorch/issues/197805
"""

import ctypes
import os
import runpy
import sys
from functools import cache
from importlib.metadata import distribution


@cache
def device() -> str:
    """Name the device that PyTorch runs on: `cuda`, `mps` or `cpu`."""
    wanted = os.environ.get("SEMCHANGE_DEVICE")
    # Importing PyTorch takes seconds, which is spared wherever it could only answer "no GPU".
    if wanted == "cpu" or not (wanted == "mps" or (_torch_has_cuda() and _driver_has_a_gpu())):
        return "cpu"
    import torch

    found = torch.accelerator.current_accelerator(check_available=True)
    return found.type if found else "cpu"


def is_out_of_memory(error: RuntimeError) -> bool:
    """Tell by its words whether memory ran out: CUDA has an error class for it, but MPS none."""
    return "out of memory" in str(error)


def _torch_has_cuda() -> bool:
    """Read `torch.version.cuda` from its own small file, without importing the package."""
    file = distribution("torch").locate_file("torch/version.py")
    return bool(runpy.run_path(str(file))["cuda"])


def _driver_has_a_gpu() -> bool:
    """Ask the library that CUDA itself loads, which fails to start if it sees no GPU."""
    try:
        driver = ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return False
    return bool(driver.cuInit(0) == 0)
