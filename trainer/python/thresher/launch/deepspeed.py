"""Usage: python3 -m thresher.launch.deepspeed COMMAND...

DeepSpeed finds its ranks in torchrun's variables, so this is the torch_distributed launcher.
"""

import os
import sys

from thresher.launch import torch_distributed

if __name__ == "__main__":
    os.environ["USE_DEEPSPEED"] = "1"
    sys.exit(torch_distributed.main(sys.argv[1:]))
