#!/usr/bin/env bash
# Builds and checks the Windows app under Wine. Needs wine, xvfb-run, micromamba and uv.
#   packaging/wine.sh FOLDER [ARGUMENT...]
# FOLDER keeps the Windows Python between runs, and gets the results. The rest goes to build.py.
set -euo pipefail
packaging=$(cd "$(dirname "$0")" && pwd)
mkdir -p "${1:?Give a folder to work in.}"
work=$(cd "$1" && pwd)
shift
python=$work/winpy

export WINEPREFIX=$work/prefix WINEDEBUG=-all LC_ALL=C.UTF-8
export WINEDLLOVERRIDES="mscoree,mshtml=;winedbg.exe,winemenubuilder.exe=d;ucrtbase=n,b"
export WINEPATH="Z:$python;Z:$python/Library/bin"

if [ ! -e "$python/python.exe" ]; then
  micromamba create -q -y -p "$python" --platform win-64 -c conda-forge python=3.11
fi
rm -rf "${python:?}/lib" # It would hide Lib.

# From 6.10, Qt needs a system icuuc.dll, which Wine 8 lacks.
uv pip install -q --python-platform x86_64-pc-windows-msvc --python-version 3.11 \
  --only-binary :all: --target "$python/Lib/site-packages" -r "$packaging/requirements.txt"

if [ ! -e "$WINEPREFIX/ready" ]; then
  xvfb-run -a sh -c 'wineboot -i && wine winecfg -v win10 && wineserver -w'
  # NumPy calls functions that Wine's own lacks.
  cp --remove-destination "$python/ucrtbase.dll" "$WINEPREFIX/drive_c/windows/system32/"
  touch "$WINEPREFIX/ready"
fi

# Wine's Python needs pipes for its streams. The X server outlives Wine's, so the next run is clean.
windows_python() {
  # shellcheck disable=SC2016
  xvfb-run -a -s "-screen 0 1920x1080x24" \
    sh -c 'wine "$@"; status=$?; wineserver -w; exit $status' sh "$python/python.exe" "$@" \
    </dev/null 2>&1 | cat
}

rm -rf "$work/dist"
windows_python "Z:$packaging/build.py" --fonts Z:/usr/share/fonts --out "Z:$work/dist" "$@"
archives=("$work"/dist/*.zip)
unset WINEPATH # The app must bring its own libraries.
windows_python "Z:$packaging/check.py" "Z:${archives[0]}" --screenshot "Z:$work/screenshot.png"
