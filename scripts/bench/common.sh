# What the sections of scripts/bench.sh share. `race` feeds $input to each command.

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/case"
input=$work/case/1.in
: >"$input"

oj_command=
if command -v oj >/dev/null; then
    # It looks for updates online, which should not be timed.
    if unshare -rn true 2>/dev/null; then oj_command="unshare -rn oj"; else oj_command=oj; fi
fi

# build_cpp NAME: builds src/bench/NAME.cpp and prints the program's path, or nothing without g++.
build_cpp() {
    command -v g++ >/dev/null || { echo "note: without g++, $1.cpp is left out" >&2; return; }
    g++ -O2 "$root/src/bench/$1.cpp" -o "$work/$1-cpp" && echo "$work/$1-cpp"
}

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
            'BEGIN { printf(theirs < 4 * ours ? "%s %.2fx, " : "%s %.1fx, ", label, theirs / ours) }')
    done
    printf '| %s | %d.%d | %s |\n' "$title" $((ours / 1000)) $((ours % 1000 / 100)) "${ratios%, }"
}
