#!/bin/sh
# The `cairn` of the npm package. The package holds source, and npm may skip install scripts, so the first run
# compiles the binary. It is a shell script because `exec` leaves no second process behind each agent's client.
set -eu

fail() {
  echo "cairn: $1" >&2
  exit 2
}

# Without its install script, the bun package leaves the runtime in one of its platform packages.
find_bun() {
  folder=$root
  while [ -n "$folder" ]; do
    for bun in "$folder"/node_modules/bun/bin/bun.exe "$folder"/node_modules/@oven/bun-*/bin/bun; do
      if "$bun" --version >/dev/null 2>&1; then return; fi
    done
    folder=${folder%/*}
  done
  fail "the bun package is missing; install cairn again, with its optional dependencies"
}

# It builds in a folder of its own: Bun would obey the current folder's bunfig.toml, and first runs can race.
build() {
  unset BUN_OPTIONS
  export BUN_RUNTIME_TRANSPILER_CACHE_PATH=0 # or Bun leaves a cache in the home folder
  mkdir -p "${binary%/*}" || fail "cannot write ${binary%/*}; set XDG_CACHE_HOME to a folder of your own"
  stage=$(mktemp -d "${binary%/*}/.build.XXXXXX")
  trap 'rm -rf "$stage"' EXIT
  trap 'exit 2' HUP INT TERM
  cd "$stage"
  find_bun
  if [ -t 2 ]; then echo "cairn: compiling, once for this version" >&2; fi
  "$bun" "$root/build.ts" --outfile "$stage/cairn" >&2 </dev/null || fail "the build failed; install cairn again"
  mv -f "$stage/cairn" "$binary"
}

case $0 in
  /*) CAIRN_LAUNCHER=$0 ;;
  *) CAIRN_LAUNCHER=$PWD/$0 ;;
esac
export CAIRN_LAUNCHER
script=$(readlink -f "$0")
root=${script%/src/setup/*}
binary=$root/dist/cairn

if [ ! -x "$binary" ] && [ ! -w "$root" ]; then
  source_sum=$(find "$root/package.json" "$root/src" -type f -exec cat {} + | cksum)
  binary=${XDG_CACHE_HOME:-$HOME/.cache}/cairn-npm/${source_sum%% *}/cairn
fi
if [ ! -x "$binary" ]; then (build); fi
exec "$binary" "$@"
