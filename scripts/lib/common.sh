# shellcheck shell=bash
# Shared by the shell scripts, which source it.
set -euo pipefail

repo=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
llvm=${INCMAP_LLVM_VERSION:-19}
build_dir=${INCMAP_BUILD_DIR:-$repo/build}
# shellcheck disable=SC2034 # Used by the scripts that source this.
incmap=${INCMAP:-$build_dir/bin/incmap}

die() {
  echo "${0##*/}: $*" >&2
  exit 2
}

# Installs those of the Debian packages that are missing, and says so first.
need_packages() {
  local missing=() package sudo=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ! command -v apt-get >/dev/null; then
    echo "Without apt, assuming that you have the likes of: ${missing[*]}" >&2
    return 0
  fi
  echo "Installing with apt: ${missing[*]}" >&2
  ((EUID == 0)) || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq >&2
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

need_build_packages() {
  need_packages g++ cmake ninja-build "clang-$llvm" "libclang-$llvm-dev" "libclang-cpp$llvm-dev" \
    "libclang-common-$llvm-dev" "llvm-$llvm-dev" libpugixml-dev libfmt-dev libcli11-dev \
    libgtest-dev libgmock-dev
}

# The headers that Arm NN 20.08 includes.
need_armnn_packages() {
  need_packages libboost-test-dev libboost-system-dev libboost-filesystem-dev \
    libboost-program-options-dev libboost-log-dev opencl-headers opencl-clhpp-headers
}

# Usage: build TARGET [CMAKE_OPTION...]
build() {
  local generator=(-G Ninja)
  [[ -f $build_dir/CMakeCache.txt ]] && generator=()
  cmake -S "$repo" -B "$build_dir" "${generator[@]}" --log-level=WARNING \
    -DINCMAP_LLVM_VERSION="$llvm" "${@:2}" >&2
  cmake --build "$build_dir" --parallel "$(nproc)" --target "$1" >&2
}

# Sets $scratch to a folder that is removed on exit.
make_scratch() {
  scratch=$(mktemp -d)
  # shellcheck disable=SC2064 # The path is meant to be fixed now.
  trap "rm -rf '$scratch'" EXIT
}
