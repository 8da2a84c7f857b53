#!/usr/bin/env bash
# Keeps a project, its history and a built library of this version, for later ones to open.
# Usage: tests/released/make.sh [BUILD]. The folder VERSION must have plant.fbs, run.fbs and library.c:
# copy them from the last release, add what is new, and list the version in meson.build.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
build=$(cd "${1-$here/../../build}" && pwd)
version=$(meson introspect --projectinfo "$build" | python3 -c 'import json, sys; print(json.load(sys.stdin)["version"])')

if [[ -e $here/$version/plant.flyball ]]; then
  echo "make.sh: $version is made already, and the files of a release never change" >&2
  exit 1
fi
ninja -C "$build" tests/released/test-released
cd "$here/$version"

# Stripped, so that it has no path in it.
cc -O2 -s -shared -fPIC -fvisibility=hidden -ffp-contract=off -fno-trapping-math -fno-math-errno -DNDEBUG \
  -I"$build/engine/sdk/joined" library.c -o library.so -lm
chmod a-x library.so
"$build/tests/released/test-released" --make "$PWD"
