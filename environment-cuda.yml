# The command line, the agent and the trainer with CUDA and NCCL. `./run cuda` creates it; it needs no GPU to build.
name: thresher-cuda
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Toolchain, as in environment.yml
  - gxx_linux-64=14
  - sysroot_linux-64=2.28
  - cmake>=3.28
  - ninja
  - ccache
  - pkg-config
  # CUDA. 12.9 is the newest for which PyTorch, libtorch and the NVML headers all install together.
  - cuda-version=12.9
  - cuda-nvcc
  - cuda-cudart-dev
  - cuda-libraries-dev
  - cuda-nvml-dev
  - cuda-nvtx-dev
  - nccl
  - libtorch=2.10=cuda129_mkl*
  # Libraries
  - zeromq=4.3
  - cppzmq=4
  - yaml-cpp=0.8
  - nlohmann_json=3.12
  - msgpack-cxx=7
  - libsodium
  - openssl
  - libsqlite
  - libarchive
  - libcurl
  - libgit2
  - libutf8proc
  - zstd
  - zlib
  - uv
  - spdlog
  - cli11=2
  - eigen=5
  - libboost-headers
  # Python trials, and the GPU tests
  - python=3.13
  - pytorch=2.10=cuda129_mkl*
  - numpy
  - pytest
  - pyyaml
