#!/usr/bin/env bash
# Times the solutions, the reader, the judge and stress runs beside their peers, and prints one table.
set -euo pipefail
export LC_ALL=C

usage() {
    cat <<'END'
Usage: scripts/bench.sh [--runs N] [--inputs DIR] [--baseline SUBJECT COMMAND]...

  --runs N                    Rounds; each program's median counts (7)
  --inputs DIR                Use DIR/NAME.in, where it exists, in place of the input NAME
  --baseline SUBJECT COMMAND  Also time COMMAND beside bubble_shooter, bubble_pop or reader
END
}
fail() { echo "error: $1" >&2; exit 2; }
((BASH_VERSINFO[0] >= 5)) || fail "this needs bash 5, for its clock"

runs=7 outside_inputs=
declare -A baselines
while (($#)); do
    case $1 in
        --runs) [[ ${2-} =~ ^[1-9][0-9]*$ ]] || fail "--runs needs a number"; runs=$2; shift ;;
        --inputs) [[ -d ${2-} ]] || fail "--inputs needs a folder"; outside_inputs=$2; shift ;;
        --baseline)
            [[ ${2-} =~ ^(bubble_shooter|bubble_pop|reader)$ && -n ${3-} ]] ||
                fail "--baseline needs bubble_shooter, bubble_pop or reader, and a command"
            baselines[$2]=$3
            shift 2 ;;
        -h | --help) usage; exit ;;
        *) usage >&2; fail "there is no option $1" ;;
    esac
    shift
done

root=$(cd "$(dirname "$0")/.." && pwd)
target=${CARGO_TARGET_DIR:-$root/target}
cargo build --release --bins --examples --manifest-path "$root/Cargo.toml" --target-dir "$target"
PATH=$target/release:$target/release/examples:$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/case" "$work/tiny"
input=$work/case/1.in

oj_command=
if command -v oj >/dev/null; then
    # It looks for updates online, which should not be timed.
    if unshare -rn true 2>/dev/null; then oj_command="unshare -rn oj"; else oj_command=oj; fi
fi

use_input() {
    if [[ -n $outside_inputs && -f $outside_inputs/$1.in ]]; then
        cp "$outside_inputs/$1.in" "$input"
    else
        bench-inputs "$1" >"$input"
    fi
}

# agree MODE COMMAND...: every command must print the first one's answer.
agree() {
    eval "$2" <"$input" >"$work/case/1.out"
    for command in "${@:3}"; do
        ojkit test -s "$work/case" -c "$command" --compare "$1" -t 120 >"$work/said" ||
            { cat "$work/said" >&2; fail "\`$command\` does not agree with \`$2\`"; }
    done
}

# race COMMAND...: the commands take turns, so that a busy moment hits them alike.
declare -A median
race() {
    local -A times
    for ((round = 0; round < runs; round++)); do
        for command in "$@"; do
            start=${EPOCHREALTIME/./}
            eval "$command" <"$input" >/dev/null 2>&1 || fail "\`$command\` failed"
            times[$command]+="$((${EPOCHREALTIME/./} - start)) "
        done
    done
    for command in "$@"; do
        median[$command]=$(tr ' ' '\n' <<<"${times[$command]% }" | sort -n | sed -n $((runs / 2 + 1))p)
    done
}

# row TITLE COMMAND [LABEL PEER]...: a peer that is empty is left out.
row() {
    local title=$1 ours=${median[$2]} ratios= peer
    for ((i = 3; i < $#; i += 2)); do
        peer=${*:i+1:1}
        [[ -n $peer ]] || continue
        ratios+=$(awk -v label="${!i}" -v theirs="${median[$peer]}" -v ours="$ours" \
            'BEGIN { printf(theirs < ours ? "%s %.2fx, " : "%s %.1fx, ", label, theirs / ours) }')
    done
    printf '| %s | %d.%d | %s |\n' "$title" $((ours / 1000)) $((ours % 1000 / 100)) "${ratios%, }"
}

# solution PROBLEM MODE INPUT...
solution() {
    local baseline=${baselines[$1]-}
    for name in "${@:3}"; do
        use_input "$name"
        agree "$2" "$1" "$1-reference" ${baseline:+"$baseline"}
        race "$1" "$1-reference" cat ${baseline:+"$baseline"}
        row "$1 on $name" "$1" baseline "$baseline" plain "$1-reference" cat cat
    done
}

readers() {
    local baseline=${baselines[reader]-} all=("bench-readers "{proconio,split,input,marker,methods})
    use_input ints
    agree tokens "${all[@]}" ${baseline:+"$baseline"}
    race "${all[@]}" ${baseline:+"$baseline"}
    for way in 'input:`input!`' 'marker:`input!` with `Int`' 'methods:methods'; do
        row "reader on ints, ${way#*:}" "bench-readers ${way%%:*}" \
            baseline "$baseline" proconio "${all[0]}" split "${all[1]}"
    done
}

judge() {
    for n in {1..200}; do
        echo "2 $n 1" >"$work/tiny/$n.in"
        echo $((n + 1)) >"$work/tiny/$n.out"
    done
    local cases='"$work/tiny"' program="bench-readers methods"
    local oj=${oj_command:+"$oj_command test -d $cases -c '$program'"}
    local ours="ojkit test -s $cases -c '$program'" bare="bench-spawn $cases $program"
    race "$ours" "$ours --jobs 1" "$bare" ${oj:+"$oj"}
    row "\`ojkit test\` on 200 cases" "$ours" oj "$oj" "bare spawn" "$bare"
    row "the same with \`--jobs 1\`" "$ours --jobs 1" oj "$oj" "bare spawn" "$bare"
}

# oj stops only at a failure, so both get the same seconds, three times in turn.
stress() {
    local seconds=10 ours=0 theirs=0 said
    local generator=bubble_shooter-generator reference=bubble_shooter-reference
    cd "$work"
    for _ in 1 2 3; do
        said=$(ojkit stress -c bubble_shooter -r $reference -g $generator --duration $seconds)
        said=${said#No failure in }
        ((ours += ${said%% *}))
        [[ -n $oj_command ]] || continue
        # It passes no seed. This one gives an input of 34 bytes, far below the average.
        timeout $seconds $oj_command generate-input --hack-actual bubble_shooter \
            --hack-expected $reference "$generator 5" >said 2>&1 || (($? == 124))
        ((theirs += $(grep -c 'generate input' said)))
    done
    median[ours]=$((3 * seconds * 10 ** 9 / ours))
    [[ -z $oj_command ]] || median[oj]=$((3 * seconds * 10 ** 9 / theirs))
    row "\`ojkit stress\`, 1,000 inputs" ours oj "${oj_command:+oj}"
}

echo "| What | ms | The peer's time over ours |"
echo "|---|---|---|"
solution bubble_shooter tokens mixed small snake narrow_snake diagonal comb spiral maze
solution bubble_pop json pop
readers
judge
stress
