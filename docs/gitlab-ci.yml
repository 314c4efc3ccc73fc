# A GitLab job to extend. Its image needs git and the project's headers. Unless it has incmap too,
# it needs curl and xz, and the job needs INCMAP_REPOSITORY and INCMAP_REF.
.incmap:
  variables:
    INCMAP_ARGS: ""
    INCMAP_CONFIGURE: "" # The command that configures the project, for when the base needs its own build.
    GIT_DEPTH: "0" # Every branch in full: the base of a merge request, and any branch with docs.
  script:
    # The release if there is one that runs here, or else a build, for which apt must offer LLVM 19.
    - |
      if [ -n "${INCMAP_REPOSITORY:-}" ]; then
        folder=$(mktemp -d)
        archive=$INCMAP_REPOSITORY/releases/download/$INCMAP_REF/incmap-${INCMAP_REF#v}-linux-$(uname -m).tar.xz
        if ! { curl -fsSL --retry 2 -o "$folder/archive" "$archive" &&
          tar -xJf "$folder/archive" -C "$folder" --strip-components 1 && "$folder/bin/incmap" --version; }; then
          folder=$(mktemp -d)
          git clone -q --depth 1 --branch "$INCMAP_REF" "$INCMAP_REPOSITORY" "$folder/source" &&
            INCMAP_BUILD_DIR=$folder "$folder/source/scripts/setup" -DINCMAP_TESTS=OFF || exit 2
        fi
        PATH=$folder/bin:$PATH
      fi
    # incmap trusts its cache, so what a commit has put there must go.
    - git ls-files -z .incmap-cache | xargs -0 rm -f
    # The first is set only where the pipeline runs on the result of the merge.
    - base=${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-${CI_MERGE_REQUEST_DIFF_BASE_SHA:-}}
    - >-
      incmap check ${base:+--base "$base" ${INCMAP_CONFIGURE:+--base-configure "$INCMAP_CONFIGURE"}}
      $INCMAP_ARGS --cache-dir .incmap-cache
      --report gitlab=incmap-quality.json --report junit=incmap-junit.xml --report html=incmap.html
  cache:
    key: incmap
    paths: [.incmap-cache]
    when: always
  artifacts:
    when: always
    paths: [incmap.html]
    reports:
      codequality: incmap-quality.json
      junit: incmap-junit.xml
