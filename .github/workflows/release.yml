# Pushing the tag v1.2.3 publishes the archives, wheels and Debian packages of that version.
name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  package:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    container:
      image: debian:12 # For the Debian package.
      options: --privileged # check-archive mounts /proc.
    steps:
      - run: apt-get update -qq && apt-get install -y -qq --no-install-recommends ca-certificates bzip2 python3-venv
      - uses: actions/checkout@v6
      - uses: mamba-org/setup-micromamba@v3
      - run: scripts/package -DINCMAP_TESTS=OFF
      - name: The tag is the program's version
        run: test -f "build/incmap-${GITHUB_REF_NAME#v}-linux-$(uname -m).tar.xz"
      - run: scripts/verify/check-archive
      - name: The wheel installs as pre-commit installs it, and runs
        run: |
          python3 -m venv /tmp/env && /tmp/env/bin/pip install --no-index .
          /tmp/env/bin/incmap check --root compile_commands_samples/tinynn
      - run: mv build/SOURCES "build/SOURCES-$(uname -m)"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.runner }}
          path: |
            build/incmap-*.tar.xz
            build/incmap-*.whl
            build/incmap_*.deb
            build/SOURCES-*
  publish:
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Fetch the source of the bundled libraries whose licences ask for that
        shell: bash
        run: |
          grep -h '^source: ' SOURCES-* | sort -u | while read -r _ hash address; do
            curl -fsSL --retry 3 -O "$address"
            sha256sum --check <<< "$hash  ${address##*/}"
          done
          rm SOURCES-*
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes ./*
