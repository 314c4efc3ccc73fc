# A GitLab job to extend. Its image needs incmap installed and the project's headers.
.incmap:
  variables:
    INCMAP_ARGS: ""
  script:
    - >-
      incmap check $INCMAP_ARGS --cache-dir .incmap-cache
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
