# Pushing the tag v1.2.3 publishes the archives and Debian packages of that version.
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
    container: debian:12 # This decides the oldest glibc that the archive runs on.
    steps:
      - uses: actions/checkout@v6
      - run: scripts/package -DINCMAP_TESTS=OFF
      - name: The tag is the program's version
        run: test -f "build/incmap-${GITHUB_REF_NAME#v}-linux-$(uname -m).tar.xz"
      - name: The archive runs without LLVM
        run: |
          apt-get purge -y -qq 'libllvm*' 'libclang*' 'libz3*' 'libfmt*' 'libpugixml*'
          scripts/verify/try-archive build/incmap-*.tar.xz
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.runner }}
          path: |
            build/incmap-*.tar.xz
            build/incmap_*.deb
  publish:
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes ./*.tar.xz ./*.deb
