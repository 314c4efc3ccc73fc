name: incmap
description: Checks Doxygen include graphs and component isolation against real includes.
inputs:
  args:
    description: Options for `incmap check`, such as `-p build`. Quote one that holds a space.
    default: ""
  base:
    description: >-
      The revision for `--base`, so that only what the change does can fail. `auto` takes the target
      of a pull request or a merge queue, if the checkout has a `fetch-depth` of 0 or 2. `none` checks
      the whole tree.
    default: auto
  configure:
    description: >-
      The shell command that configures the project, such as `cmake -B build`. If a change edits the
      build files and the verdict hangs on that, it is run in a copy of the base.
    default: ""
  sarif:
    description: Where to write a SARIF file for upload-sarif.
    default: incmap.sarif
  llvm-version:
    description: >-
      The LLVM to use. Releases have 19. For another, or where no release can be used, incmap is
      built from source, and the runner's apt must offer that LLVM.
    default: "19"
runs:
  using: composite
  steps:
    - id: release
      if: inputs.llvm-version == '19'
      shell: bash
      # A composite action sees its own repository and ref only here.
      env:
        INCMAP_REPOSITORY: ${{ github.server_url }}/${{ github.action_repository }}
        INCMAP_REF: ${{ github.action_ref }}
      run: |
        archive=$INCMAP_REPOSITORY/releases/download/$INCMAP_REF/incmap-${INCMAP_REF#v}-linux-$(uname -m).tar.xz
        folder=$(mktemp -d "$RUNNER_TEMP/incmap-XXXXXX")
        if [[ $INCMAP_REF == v* ]] && curl -fsSL --retry 2 -o "$folder/archive" "$archive" &&
          tar -xJf "$folder/archive" -C "$folder" --strip-components 1 && "$folder/bin/incmap" --version; then
          echo "program=$folder/bin/incmap" >> "$GITHUB_OUTPUT"
        else
          echo "There is no release of incmap for this ref that runs here, so it is built from source."
        fi
    - id: source
      if: ${{ !steps.release.outputs.program }}
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        hash=$(find CMakeLists.txt cmake lib tool -type f -print0 | sort -z | xargs -0 cat /etc/os-release | sha256sum)
        echo "hash=${hash%% *}" >> "$GITHUB_OUTPUT"
    - id: program
      if: ${{ !steps.release.outputs.program }}
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/incmap-build/bin
        key: incmap-${{ runner.arch }}-${{ inputs.llvm-version }}-${{ steps.source.outputs.hash }}
    - if: ${{ !steps.release.outputs.program }}
      shell: bash
      env:
        INCMAP_BUILD_DIR: ${{ runner.temp }}/incmap-build
        INCMAP_LLVM_VERSION: ${{ inputs.llvm-version }}
        IS_BUILT: ${{ steps.program.outputs.cache-hit }}
      run: |
        if [[ $IS_BUILT == true ]]; then
          "$GITHUB_ACTION_PATH/scripts/setup" --packages-only
        else
          "$GITHUB_ACTION_PATH/scripts/setup" -DINCMAP_TESTS=OFF
        fi
    # Saved now, as the usual save at the end is skipped when the check fails.
    - if: ${{ !steps.release.outputs.program && steps.program.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/incmap-build/bin
        key: ${{ steps.program.outputs.cache-primary-key }}
    - id: check
      shell: bash
      env:
        INCMAP: ${{ steps.release.outputs.program || format('{0}/incmap-build/bin/incmap', runner.temp) }}
        INCMAP_ARGS: ${{ inputs.args }}
        INCMAP_BASE: ${{ inputs.base }}
        INCMAP_CONFIGURE: ${{ inputs.configure }}
        INCMAP_SARIF: ${{ inputs.sarif }}
      run: |
        xargs -r printf '%s\0' <<< "$INCMAP_ARGS" > "$RUNNER_TEMP/incmap.args"
        mapfile -d '' arguments < "$RUNNER_TEMP/incmap.args"
        # In a container job another user owns the workspace, and the checkout's trust ended with its step.
        count=${GIT_CONFIG_COUNT:-0}
        export "GIT_CONFIG_KEY_$count=safe.directory" "GIT_CONFIG_VALUE_$count=${GITHUB_WORKSPACE:-$PWD}"
        export GIT_CONFIG_COUNT=$((count + 1))
        has() { git rev-parse --verify -q "$1^{commit}" > /dev/null; }
        base=${INCMAP_BASE:-auto}
        if [[ $base == auto ]]; then
          base=none
          target=${GITHUB_BASE_REF:+origin/$GITHUB_BASE_REF}
          if [[ ${GITHUB_EVENT_NAME:-} == merge_group ]]; then
            target=$(grep -oP '"base_sha"\s*:\s*"\K[0-9a-f]+' "$GITHUB_EVENT_PATH" | head -n 1)
          fi
          # A saved graph has no commands to scan the base with.
          if [[ -n $target && (" ${arguments[*]}" != *" --graph"* || " ${arguments[*]}" == *" --base-graph"*) ]]; then
            shallow=$(git rev-parse --is-shallow-repository) || exit 2
            if has "$target" && [[ $shallow == false || ${GITHUB_EVENT_NAME:-} == merge_group ]]; then
              base=$target
            elif [[ ${GITHUB_REF:-} == refs/pull/*/merge && $(git rev-parse HEAD) == "${GITHUB_SHA:-}" ]] && has HEAD^2; then
              base=HEAD^1
            else
              echo "::notice title=incmap::Checking the whole tree. To check only this change, check out with fetch-depth: 0."
            fi
          fi
        fi
        # That event checks out the target branch, unless the workflow names the pull request's commit.
        if [[ ${GITHUB_EVENT_NAME:-} == pull_request_target ]] && { [[ $(git rev-parse HEAD) == "${GITHUB_SHA:-}" ]] ||
          git merge-base --is-ancestor HEAD "origin/${GITHUB_BASE_REF:-}" 2> /dev/null; }; then
          echo "::error title=incmap::The checkout lacks the pull request. Run on pull_request, or check out the pull request's head."
          exit 2
        fi
        [[ $base == none ]] || arguments=(--base "$base" ${INCMAP_CONFIGURE:+--base-configure "$INCMAP_CONFIGURE"} "${arguments[@]}")
        summary=$RUNNER_TEMP/incmap.md
        : > "$summary"
        status=0
        "$INCMAP" check "${arguments[@]}" --format github --report "sarif=$INCMAP_SARIF" \
          --report "markdown=$summary" || status=$?
        cat "$summary" >> "$GITHUB_STEP_SUMMARY"
        exit "$status"
