# shellcheck shell=bash
# Shared by the shell scripts, which source it.
set -euo pipefail

repo=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
llvm=${INCMAP_LLVM_VERSION:-19}
build_dir=${INCMAP_BUILD_DIR:-$repo/build}
tools_dir=${XDG_CACHE_HOME:-$HOME/.cache}/incmap-tools # What the scripts fetch.
# shellcheck disable=SC2034 # Used by the scripts that source this.
incmap=${INCMAP:-$build_dir/bin/incmap}

die() {
  echo "${0##*/}: $*" >&2
  exit 2
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs those of the Debian packages that are missing, and says so first.
need_packages() {
  local missing=() package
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
  as_root apt-get update -qq >&2
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

need_build_packages() {
  need_packages g++ cmake ninja-build "clang-$llvm" "libclang-$llvm-dev" "libclang-cpp$llvm-dev" \
    "libclang-common-$llvm-dev" "llvm-$llvm-dev" libpugixml-dev libfmt-dev libcli11-dev \
    libz3-dev libgraphviz-dev libgtest-dev libgmock-dev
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

# Usage: build_sanitized NAME SANITIZERS TARGET [CMAKE_OPTION...]; builds in build-NAME, with assertions.
build_sanitized() {
  need_build_packages
  need_packages "libclang-rt-$llvm-dev"
  build_dir=$repo/build-$1
  build "$3" -DCMAKE_C_COMPILER="clang-$llvm" -DCMAKE_CXX_COMPILER="clang++-$llvm" \
    -DCMAKE_CXX_FLAGS_RELEASE="${SANITIZER_FLAGS:--O0} -gline-tables-only" -DINCMAP_SANITIZE="$2" "${@:4}"
  # LLVM's libraries are not instrumented, so they do not undo what its inline allocators poison.
  export ASAN_OPTIONS=allow_user_poisoning=0 UBSAN_OPTIONS=print_stacktrace=1
}

# Usage: conda_packages NAME PACKAGE...; prints a folder that has just these, installing them if need be.
conda_packages() {
  local prefix=$tools_dir/$1
  if [[ $(cat "$prefix/wanted" 2>/dev/null) != "${*:2}" ]]; then
    command -v micromamba >/dev/null || die "install micromamba first, as these come from conda-forge: ${*:2}"
    echo "Installing from conda-forge: ${*:2}" >&2
    rm -rf "$prefix"
    micromamba create -qy -p "$prefix" --override-channels -c conda-forge "${@:2}" >&2 || exit
    echo "${*:2}" >"$prefix/wanted"
  fi
  echo "$prefix"
}

# Usage: conda_package NAME [VERSION]; prints the folder of its programs, installing it if need be.
conda_package() {
  local prefix
  prefix=$(conda_packages "$1${2:+-$2}" "$1${2:+=$2}") && echo "$prefix/bin"
}
