# Everything that builds, runs and checks Thresher. `./run` creates it; nothing needs root.
name: thresher
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Toolchain. The old sysroot keeps the programs running on glibc 2.28 and later.
  - gxx_linux-64=14
  - sysroot_linux-64=2.28
  - cmake>=3.28
  - ninja
  - ccache
  - pkg-config
  # Libraries
  - qt6-main=6.11
  - qt6-charts=6.11
  - libtorch=2.10=cpu_mkl*
  - zeromq=4.3
  - cppzmq=4
  - yaml-cpp=0.8
  - yaml=0.2
  - nlohmann_json=3.12
  - msgpack-cxx=7
  - libsodium
  - openssl
  - cuda-nvml-dev=12.9
  - libsqlite
  - libarchive
  - libcurl
  - libgit2
  - libutf8proc
  - zstd
  - zlib
  - spdlog
  - cli11=2
  - eigen=5
  - libboost-headers
  # For buckets
  - rclone
  # For Python environments on the servers
  - uv
  # Python trials
  - python=3.12
  - pytorch=2.10=cpu_mkl*
  - numpy
  - pip
  - setuptools
  # Tests and checks
  - rapidcheck
  - benchmark
  - pytest
  - pytest-xdist
  - pyyaml
  - jsonschema
  - clang-tools=22
  - clang-22
  - ruff
  - mypy
