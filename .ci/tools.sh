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

# The release for which conda-forge has the standard library of every target that is checked.
cross_rust=1.94.0

# has_rust_for TARGET...: whether the Rust on the PATH has the standard library of each.
has_rust_for() {
  local triple
  for triple; do
    [[ -d $(rustc --print target-libdir --target "$triple") ]] || return 1
  done
}

# use_rust_for TARGET...: puts a Rust that can build for these first on the PATH. Each list of
# targets has its own folder, so that one script never replaces what another has installed.
use_rust_for() {
  has_rust_for "$@" && return
  local triple folder=rust-for libraries=()
  for triple; do
    folder+=-$triple
    libraries+=("rust-std-$triple=$cross_rust")
  done
  need_conda "$folder" "rust=$cross_rust" "${libraries[@]}"
  PATH=$tools/$folder/bin:$PATH
}

# use_rust_from_source_for TARGET: likewise, for a target whose standard library conda-forge lacks.
# Cargo then compiles that library, which is an unstable feature.
use_rust_from_source_for() {
  has_rust_for "$1" && return
  need_conda rust-with-source "rust=$cross_rust" "rust-src=$cross_rust"
  PATH=$tools/rust-with-source/bin:$PATH
  export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std,panic_unwind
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
