#!/usr/bin/env bash
# Installs the CPU builds of llama.cpp and Ollama into .tools (about 1 GB). Does nothing if they are there.
set -euo pipefail
tools="$(cd "$(dirname "$0")/../.." && pwd)/.tools"

install_pinned() {
  local name=$1 version=$2 program=$3
  local prefix="$tools/$name"
  # conda-meta has a record per package, so a changed pin is noticed.
  local records=("$prefix/conda-meta/$name-$version-cpu"*.json)
  if [ -x "$prefix/bin/$program" ] && [ -f "${records[0]}" ]; then return; fi

  if ! command -v micromamba >/dev/null; then
    echo "Cannot install $name $version: micromamba is not on the PATH. Install it and run this again." >&2
    exit 1
  fi
  echo "Installing $name $version into .tools/$name" >&2
  rm -rf "$prefix"
  micromamba create -yq -p "$prefix" --override-channels -c conda-forge "$name=$version=cpu*" >&2
}

install_pinned llama.cpp 9222 llama-server
install_pinned ollama 0.24.0 ollama
