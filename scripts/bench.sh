#!/usr/bin/env bash
# Times ojkit beside its peers and prints one table. Each section is a file in scripts/bench.
set -euo pipefail
export LC_ALL=C

root=$(cd "$(dirname "$0")/.." && pwd)
known_sections=()
for file in "$root"/scripts/bench/*.sh; do
    name=$(basename "$file" .sh)
    [[ $name == common ]] || known_sections+=("$name")
done

usage() {
    cat <<END
Usage: scripts/bench.sh [OPTION...] [SECTION...]

  SECTION                     Any of: ${known_sections[*]} (all)
  --runs N                    Rounds; each program's median counts (7)
  --inputs DIR                Use DIR/NAME.in, where it exists, in place of the input NAME
  --baseline SUBJECT COMMAND  Also time an outside program beside bubble_shooter, bubble_pop,
                              reader or running_sums
  --bin DIR                   Build nothing; take ojkit, the bins and the examples from DIR
END
}
fail() { echo "error: $1" >&2; exit 2; }
((BASH_VERSINFO[0] >= 5)) || fail "this needs bash 5, for its clock"

runs=7 outside_inputs= bin= sections=()
declare -A baselines
while (($#)); do
    case $1 in
        --runs) [[ ${2-} =~ ^[1-9][0-9]*$ ]] || fail "--runs needs a number"; runs=$2; shift ;;
        --inputs) [[ -d ${2-} ]] || fail "--inputs needs a folder"; outside_inputs=$2; shift ;;
        --bin) [[ -d ${2-} ]] || fail "--bin needs a folder"; bin=$(cd "$2" && pwd); shift ;;
        --baseline)
            [[ ${2-} =~ ^(bubble_shooter|bubble_pop|reader|running_sums)$ && -n ${3-} ]] ||
                fail "--baseline needs bubble_shooter, bubble_pop, reader or running_sums, and a command"
            baselines[$2]=$3
            shift 2 ;;
        -h | --help) usage; exit ;;
        -*) usage >&2; fail "there is no option $1" ;;
        *)
            [[ " ${known_sections[*]} " == *" $1 "* ]] ||
                fail "there is no section $1; there are: ${known_sections[*]}"
            sections+=("$1") ;;
    esac
    shift
done
((${#sections[@]})) || sections=("${known_sections[@]}")

if [[ -z $bin ]]; then
    target=${CARGO_TARGET_DIR:-$root/target}
    cargo build --release --bins --examples --manifest-path "$root/Cargo.toml" --target-dir "$target"
    bin=$(cd "$target/release" && pwd)
fi
PATH=$bin:$bin/examples:$PATH

source "$root/scripts/bench/common.sh"
echo "| What | ms | The peer's time over ours |"
echo "|---|---|---|"
for section in "${sections[@]}"; do
    # A subshell keeps one section's names and folder from the next.
    (source "$root/scripts/bench/$section.sh")
done
