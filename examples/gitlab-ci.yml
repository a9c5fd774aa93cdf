# Add to .gitlab-ci.yml. Set the variable LADDERSCAN to the git URL where you get ladderscan.
ladderscan:
  image: node:22
  variables:
    GIT_DEPTH: "0"
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  before_script:
    - git clone --depth 1 "$LADDERSCAN" /tmp/ladderscan
    - (cd /tmp/ladderscan && npm ci && npm link)
  script:
    - git fetch --force --tags
    - scan --json --ref "$CI_MERGE_REQUEST_DIFF_BASE_SHA" > /tmp/baseline.json
    - scan --format html > /tmp/ladderscan.html && mv /tmp/ladderscan.html .
    - scan --baseline /tmp/baseline.json --fail-under changeability=2
  artifacts:
    when: always
    expose_as: ladderscan report
    paths: [ladderscan.html]
