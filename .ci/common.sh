# What the stages share. Each reads this first, so that it can be run alone.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Toolchains and other downloads, kept from one run to the next.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/hanoi-build
mkdir -p "$cache"
# Where the `archives` stage leaves its work for the `static` and `wine` stages.
unpacked=$PWD/target/ci/unpacked

# Each crate is built once, and nobody will debug it.
export CARGO_INCREMENTAL=0
export CARGO_NET_RETRY=10

# Ends a stage that cannot run on this machine. `run` knows the status, which is automake's.
skip() {
    echo "skipped: $1"
    exit 77
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Gives a download three tries.
retry() {
    "$@" || "$@" || "$@"
}

# Installs those of the named Debian packages that are missing.
need_packages() {
    local missing=()
    for package; do
        if [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" != installed ]; then
            missing+=("$package")
        fi
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    local apt=(
        as_root env DEBIAN_FRONTEND=noninteractive
        apt-get -qq -y -o DPkg::Lock::Timeout=300 -o Dpkg::Use-Pty=0
    )
    retry "${apt[@]}" update
    retry "${apt[@]}" install --no-install-recommends "${missing[@]}" >/dev/null
}

# For a build that only has to compile and answer. The argument names its folder, since another
# toolchain would otherwise replace the usual build.
build_quickly_in() {
    export CARGO_TARGET_DIR=$PWD/target/$1
    export CARGO_PROFILE_DEV_DEBUG=false
}

# As `cargo test`, but a filter that matches no test is a failure.
test_at_least_one() {
    mkdir -p target/ci
    cargo test "$@" | tee target/ci/tests.log
    grep -q '^test result: ok\. [1-9]' target/ci/tests.log || {
        echo "no test was run by: cargo test $*" >&2
        return 1
    }
}

# Those that `hanoi grade` knows by their extensions.
need_languages() {
    need_packages python3 gcc g++ libc6-dev
    command -v javac >/dev/null || need_packages default-jdk-headless
    command -v node >/dev/null || need_packages nodejs
}

need_cross_compilers() {
    need_packages gcc-mingw-w64-x86-64-win32 musl-tools zip unzip
}
