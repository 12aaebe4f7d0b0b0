import json

from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from traitlets.config import Config

from tutor.launcher.serving import JUPYTER_FOLDER


def test_a_kernel_that_is_still_starting_can_be_listed():
    settings = json.loads((JUPYTER_FOLDER / "jupyter_server_config.json").read_bytes())
    kernels = AsyncMappingKernelManager(config=Config(settings))
    kernel, _, name = kernels.pre_start_kernel("python3", {})
    kernels._kernels[name] = kernel
    assert [each["id"] for each in kernels.list_kernels()] == [name]
