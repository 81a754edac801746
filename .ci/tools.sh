# shellcheck shell=bash
# Finds or installs tools, for the scripts beside it, which source it and then run at the root.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

tools=${BELTWORK_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/beltwork}
target=$(realpath --canonicalize-missing "${CARGO_TARGET_DIR:-target}")
export CARGO_TARGET_DIR=$target

# The Debian packages that open and drive a window with no display or graphics card.
# shellcheck disable=SC2034
for_a_window=(xvfb xauth libgl1 libgl1-mesa-dri libglx-mesa0 libxi6 libxkbcommon0 xdotool x11-apps)

fail() {
  echo "error: $*" >&2
  exit 1
}

# step COMMAND...: runs a command, and says how long it took.
step() {
  local start=$SECONDS
  echo "== $*"
  "$@"
  echo "== $* passed in $((SECONDS - start)) s"
}

# Builds the programs and libraries just as `cargo test --workspace` does. With fewer packages or
# targets, Cargo would choose other features for some dependencies, and compile them again.
build_workspace() {
  cargo build --quiet --workspace --lib --bins --tests --examples
}

# need_debian PACKAGE...
need_debian() {
  command -v dpkg-query >/dev/null || fail "these checks need Debian or Ubuntu, for: $*"
  local package missing=() sudo=()
  for package; do
    [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>&1) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=600 \
    install -y -qq --no-install-recommends "${missing[@]}"
}

# need_conda FOLDER PACKAGE...: installs these from conda-forge in a folder of $tools.
need_conda() {
  local prefix=$tools/$1
  shift
  # The list is written last, so an installation that was cut short is made again.
  [[ -f $prefix/packages && $(<"$prefix/packages") == "$*" ]] && return
  command -v micromamba >/dev/null ||
    fail "micromamba is not on the PATH, and is needed to install from conda-forge: $*"
  rm -rf "$prefix"
  micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@"
  echo "$*" >"$prefix/packages"
}

# use_rust_for TARGET...: puts a Rust that can build for these first on the PATH.
use_rust_for() {
  local triple version=1.94.0 has_all=true libraries=()
  for triple; do
    [[ -d $(rustc --print target-libdir --target "$triple") ]] || has_all=false
    libraries+=("rust-std-$triple=$version")
  done
  $has_all && return
  need_conda rust-cross "rust=$version" "${libraries[@]}"
  PATH=$tools/rust-cross/bin:$PATH
}

# use_rust VERSION: makes `cargo` that release's.
use_rust() {
  local toolchain
  if toolchain=$(rustup toolchain list 2>/dev/null | grep -o -m 1 "^$1[.-][^ ]*"); then
    export RUSTUP_TOOLCHAIN=$toolchain
  else
    need_conda "rust-$1" "rust=$1"
    PATH=$tools/rust-$1/bin:$PATH
  fi
  [[ $(cargo --version) == "cargo $1."* ]] || fail "cargo is not that of Rust $1"
}

# Puts Mono and the .NET 10 SDK on the PATH.
use_csharp() {
  need_debian mono-mcs mono-runtime
  export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1
  [[ $(dotnet --version 2>/dev/null) == 10.* ]] && return
  need_conda dotnet dotnet-sdk=10
  export DOTNET_ROOT=$tools/dotnet/lib/dotnet
  PATH=$DOTNET_ROOT:$PATH
}

use_node() {
  command -v node >/dev/null && command -v npm >/dev/null && return
  need_debian nodejs npm
}
