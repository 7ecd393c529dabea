name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  # Windows and macOS have no packages of the Noto fonts, so all builds get Ubuntu's.
  fonts:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends \
            fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji python3-packaging
          python3 packaging/large_fonts.py fonts
      - uses: actions/upload-artifact@v7
        with:
          name: fonts
          path: fonts

  build:
    needs: fonts
    strategy:
      fail-fast: false
      matrix:
        include:
          # The app needs a glibc as new as its build machine's. This container's is 2.35.
          - { os: ubuntu-24.04, container: "ubuntu:22.04" }
          - { os: windows-2022 }
          - { os: macos-15 }
          - { os: macos-15-intel }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - if: runner.os == 'Linux'
        name: Prepare the container
        env:
          DEBIAN_FRONTEND: noninteractive
        # python3 brings the libraries that any Python needs. The runner's own Pythons need its
        # newer glibc, so setup-python gets an empty folder, and fetches one made for the container.
        run: |
          apt-get update
          xargs -a packaging/debian-packages.txt \
            apt-get install -y --no-install-recommends ca-certificates python3
          mkdir /opt/tools
          echo AGENT_TOOLSDIRECTORY=/opt/tools >>"$GITHUB_ENV"
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/download-artifact@v8
        with:
          name: fonts
          path: build/fonts
      - if: runner.os == 'macOS'
        name: Choose the wheels for the oldest macOS
        run: |
          python -m pip download --require-hashes -r packaging/requirements.txt \
            --only-binary :all: --platform "macosx_12_0_$(uname -m)" --dest build/wheels
          printf '%s\n' PIP_NO_INDEX=1 PIP_FIND_LINKS=build/wheels >>"$GITHUB_ENV"
      - run: python -m pip install --require-hashes -r packaging/requirements.txt
      - run: python packaging/build.py --strict --fonts build/fonts
      - run: python packaging/check.py dist/token-explorer-*
      - uses: actions/upload-artifact@v7
        with:
          name: app-${{ matrix.os }}
          path: dist/token-explorer-*
          compression-level: 0

  release:
    # The archives that passed are published, even if another system's build failed.
    if: ${{ !cancelled() && github.ref_type == 'tag' }}
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: app-*
          merge-multiple: true
      # The pattern matches nothing, and the step fails, if no build passed or the tag is not the
      # app's version.
      - run: sha256sum token-explorer-"${GITHUB_REF_NAME#v}"-* >SHA256SUMS
      - run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" --clobber token-explorer-* SHA256SUMS
