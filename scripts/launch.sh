#!/bin/sh
# Runs a command of this checkout with the programs that it needs: the machine's own when they will do,
# else conda-forge's, which micromamba puts in .tools/.
#
#   launch.sh example [ARGS]    solve an example in a new practice folder
#   launch.sh tdd-pair [ARGS]   run the command line in the caller's folder
#   launch.sh COMMAND [ARGS]    run anything else, such as vitest
set -eu

root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
tools=$root/.tools
no_model_and_no_llama=3

fail() {
  echo "$1" >&2
  exit 2
}

node_works() {
  node -e 'const [major, minor] = process.versions.node.split(".").map(Number);
    process.exit(major > 22 || (major === 22 && minor >= 19) ? 0 : 1)' 2>/dev/null
}
llama_works() { llama-server --version >/dev/null 2>&1 || llama serve --version >/dev/null 2>&1 </dev/null; }
bwrap_works() { bwrap --version >/dev/null 2>&1; }
shellcheck_works() { shellcheck --version >/dev/null 2>&1; }

# provide NAME CONDA_PACKAGE DESCRIPTION
provide() {
  "$1_works" && return
  PATH=$tools/$1/bin:$PATH
  hash -r
  "$1_works" && return
  command -v micromamba >/dev/null || fail "Install $3, or micromamba to have it fetched, and run this again."
  echo "Fetching $3 from conda-forge into .tools/, once only." >&2
  rm -rf "${tools:?}/$1"
  micromamba create --yes --quiet --prefix "$tools/$1" --override-channels --channel conda-forge "$2" >&2 </dev/null ||
    fail "Could not fetch $3. Install it and run this again."
  hash -r
  "$1_works" || fail "The fetched copy does not run here. Install $3 and run this again."
}

# Sessions go on without it, and say so.
offer_bwrap() {
  [ "$(uname -s)" = Linux ] || return 0
  if command -v micromamba >/dev/null; then (provide bwrap bubblewrap "bubblewrap") || true; fi
  bwrap_works || PATH=$tools/bwrap/bin:$PATH
}

provide_llama() { provide llama llama.cpp "llama.cpp"; }

install_dependencies() {
  # npm writes this file last, so an interrupted installation lacks it.
  [ -f "$root/node_modules/.package-lock.json" ] || (cd "$root" && npm ci --no-audit --no-fund >&2 </dev/null)
}

tdd_pair() {
  install_dependencies
  may_need_llama=false
  for argument in "$@"; do
    case $argument in
      --local-fallback) may_need_llama=true ;;
      --local | --local=* | --local-model | --local-model=*) provide_llama ;;
    esac
  done
  if $may_need_llama && [ -d "$tools/llama" ]; then
    provide_llama
  elif $may_need_llama && ! llama_works; then
    # Only the command line knows whether pi has a model. Ctrl-C is its to handle, so wait for it.
    trap : INT
    status=0
    node "$root/bin/tdd-pair.js" "$@" || status=$?
    [ "$status" -eq "$no_model_and_no_llama" ] || exit "$status"
    trap - INT
    provide_llama
  fi
  exec node "$root/bin/tdd-pair.js" "$@"
}

example() {
  mkdir -p "$root/.practice"
  practice=$(mktemp -d "$root/.practice/example-XXXXXX")
  git init --quiet --initial-branch=main "$practice"
  # A local model on a slow CPU may need hours. The limits on requests and cost still hold, and so does Ctrl-C.
  mkdir "$practice/.pi"
  printf 'limits:\n  minutes: 1440\n  silenceSeconds: 7200\n' >"$practice/.pi/tdd-pair.yaml"
  tdd_pair solve "$root/examples/count-warm-days.md" --dir "$practice" --local-fallback "$@"
}

[ $# -gt 0 ] || fail "Usage: launch.sh example | tdd-pair [ARGS] | COMMAND [ARGS]"
PATH=$root/node_modules/.bin:$PATH
export PATH
provide node nodejs=24 "Node.js 22.19 or later"
offer_bwrap

name=$1
shift
case $name in
  example | tdd-pair)
    # npm runs scripts in the checkout, and records where it was called from.
    cd "${INIT_CWD:-.}"
    if [ "$name" = example ]; then example "$@"; else tdd_pair "$@"; fi
    ;;
  shellcheck) provide shellcheck shellcheck "ShellCheck" ;;
  *) install_dependencies ;;
esac
exec "$name" "$@"
