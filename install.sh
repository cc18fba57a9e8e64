#!/bin/sh
# Installs cairn for the current user. It is all one block, so a download that is cut off runs nothing.
{
  set -eu

  # A release's copy of this script has its address here.
  default_release_url=''

  usage() {
    cat <<'USAGE'
Usage: install.sh [--version VERSION] [--dir FOLDER]

  --version VERSION  The release to install; default the latest
  --dir FOLDER       Where to put cairn; default ~/.local/bin

CAIRN_RELEASE_URL says where releases are. Without one, a checkout is built from source.
USAGE
  }

  fail() {
    echo "install.sh: $1" >&2
    exit 2
  }

  has() {
    command -v "$1" >/dev/null 2>&1
  }

  parse_arguments() {
    while [ $# -gt 0 ]; do
      case $1 in
        --version=?*) version=${1#*=} ;;
        --dir=?*) folder=${1#*=} ;;
        --version | --dir)
          [ -n "${2:-}" ] || fail "$1 needs a value"
          if [ "$1" = --dir ]; then folder=$2; else version=$2; fi
          shift
          ;;
        -h | --help) usage && exit ;;
        *) fail "unknown argument $1; see --help" ;;
      esac
      shift
    done
  }

  pick_target() {
    case $(uname -s) in
      Linux) system=linux ;;
      Darwin) system=darwin ;;
      *) fail "cairn runs on Linux and macOS, not $(uname -s); on Windows, use WSL" ;;
    esac
    case $(uname -m) in
      x86_64 | amd64) processor=x64 ;;
      aarch64 | arm64) processor=arm64 ;;
      *) fail "cairn runs on x64 and arm64, not $(uname -m)" ;;
    esac
    # A shell under Rosetta reports x86_64.
    if [ $system = darwin ] && [ "$(sysctl -n sysctl.proc_translated 2>/dev/null)" = 1 ]; then processor=arm64; fi
    target=$system-$processor
    if [ $system = linux ] && ldd --version 2>&1 | grep -q musl; then target=$target-musl; fi
  }

  # Saves a path of the release address under its own name in the stage.
  download() {
    url=$release_url/$1
    saved=$stage/${1##*/}
    case $url in
      http://127.0.0.1[:/]* | http://localhost[:/]*) export no_proxy=127.0.0.1,localhost ;;
      https://* | file://*) ;;
      *) fail "CAIRN_RELEASE_URL is \"$release_url\"; it must be an https address" ;;
    esac
    if has curl; then
      curl -fsSL --proto-redir =https --speed-limit 1 --speed-time 60 -o "$saved" "$url"
    elif has wget; then
      # BusyBox can be built without the option for a timeout.
      if wget --help 2>&1 | grep -q -e '-T[ ,]'; then set -- -T 60; else set --; fi
      wget -q "$@" -O "$saved" "$url"
    else
      fail "curl or wget is needed"
    fi || fail "could not download $url; nothing was changed"
  }

  sha256() {
    if has sha256sum; then sha256sum; else shasum -a 256; fi <"$1" | cut -d ' ' -f 1
  }

  fetch_release() {
    pick_target
    if [ -z "$version" ]; then
      download latest/download/manifest.json
      version=$(sed -n 's/.*"version": *"\([^"]*\)".*/\1/p' "$stage/manifest.json")
      [ -n "$version" ] || fail "$release_url names no latest version; check CAIRN_RELEASE_URL"
    fi
    archive=cairn-$target.tar.gz
    download "download/v${version#v}/checksums.txt"
    expected=$(awk -v file="$archive" '$2 == file { print $1 }' "$stage/checksums.txt")
    [ -n "$expected" ] || fail "release $version has no checksum for $archive; nothing was changed"
    download "download/v${version#v}/$archive"
    [ "$(sha256 "$stage/$archive")" = "$expected" ] || fail "the checksum of $archive is wrong; nothing was changed"
    tar -xzof "$stage/$archive" -C "$stage" cairn || fail "could not unpack $archive; is the disk full?"
  }

  build_from_source() {
    checkout=$(dirname "$0")
    # When the script is piped, $0 is the shell, and the current folder is nobody's to build.
    if [ ! -f "$0" ] || [ ! -f "$checkout/build.ts" ]; then
      fail "there is no release address; set CAIRN_RELEASE_URL, or run ./install.sh in a checkout"
    fi
    [ -z "$version" ] || fail "--version needs CAIRN_RELEASE_URL; a checkout builds the version that it holds"
    has npm || fail "building from source needs Node and npm"
    echo "Building cairn from source" >&2
    (
      cd "$checkout" &&
        { [ -x node_modules/.bin/bun ] || npm run --silent deps:fresh; } &&
        npm run --silent compile -- --outfile "$stage/cairn"
    ) >&2 </dev/null || fail "the build failed; run npm run deps:fresh in the checkout, and try again"
  }

  put_in_place() {
    installed=$("$stage/cairn" --version </dev/null) ||
      fail "the new binary does not run here (Alpine needs libstdc++); nothing was changed"
    if [ -f "$folder/cairn" ] && ! cmp -s "$stage/cairn" "$folder/cairn"; then
      { ln "$folder/cairn" "$stage/previous" || cp -p "$folder/cairn" "$stage/previous"; } 2>/dev/null &&
        mv -f "$stage/previous" "$folder/.cairn-previous"
    fi
    mv -f "$stage/cairn" "$folder/cairn"
    echo '{"version": 1}' >"$folder/.cairn-receipt"
    echo "Installed $installed as $folder/cairn"
    case :$PATH: in
      *:"$folder":*) ;;
      *) echo "That folder is not on your PATH. Add it: export PATH=\"$folder:\$PATH\"" ;;
    esac
    echo "Connect your agents with: cairn setup"
  }

  version=''
  folder=''
  parse_arguments "$@"
  folder=${folder:-$HOME/.local/bin}
  release_url=${CAIRN_RELEASE_URL:-$default_release_url}
  release_url=${release_url%/}

  { mkdir -p "$folder" && [ -w "$folder" ]; } 2>/dev/null || fail "cannot write $folder; choose another with --dir"
  folder=$(CDPATH='' cd "$folder" && pwd)
  [ ! -d "$folder/cairn" ] || fail "$folder/cairn is a folder; choose another place with --dir"
  # Beside its destination, since a rename is atomic only within one file system.
  stage=$(mktemp -d "$folder/.cairn-install.XXXXXX")
  trap 'rm -rf "$stage"' EXIT
  trap 'exit 2' HUP INT TERM

  if [ -n "$release_url" ]; then fetch_release; else build_from_source; fi
  put_in_place
}
