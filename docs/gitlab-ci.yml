# A GitLab job to extend. Its image needs incmap, git and the project's headers.
.incmap:
  variables:
    INCMAP_ARGS: ""
    GIT_DEPTH: "0" # Every branch in full: the base of a merge request, and any branch with docs.
  script:
    # The first is set only where the pipeline runs on the result of the merge.
    - base=${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-${CI_MERGE_REQUEST_DIFF_BASE_SHA:-}}
    - >-
      incmap check ${base:+--base "$base"} $INCMAP_ARGS --cache-dir .incmap-cache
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
