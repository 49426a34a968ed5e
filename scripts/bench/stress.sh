# `ojkit stress` beside `oj generate-input --hack-actual`, on bubble_shooter's three programs.
# oj stops only at a failure, so each gets the same seconds.

seconds=5

# ours NAME FLAG...: sets median[NAME] to the time of 1,000 inputs.
ours() {
    local said
    said=$(cd "$root" && ojkit stress bubble_shooter -s "$work/found" --duration $seconds "${@:2}") ||
        fail "ojkit stress ${*:2}: $said"
    [[ $said =~ ^No\ failure\ in\ ([0-9]+)\ inputs\ \(([0-9]+)\.([0-9]{2})\ s ]] || fail "$said"
    local hundredths=$((10#${BASH_REMATCH[2]}${BASH_REMATCH[3]}))
    median[$1]=$((hundredths * 10 ** 7 / BASH_REMATCH[1]))
}

# theirs NAME SOLUTION
theirs() {
    [[ -n $oj_command ]] || return 0
    # It passes no seed. This one gives an input of 34 bytes, far below the average.
    (cd "$work" && timeout $seconds $oj_command generate-input --hack-actual "$2" \
        --hack-expected bubble_shooter-reference "bubble_shooter-generator 5" >said 2>&1) ||
        (($? == 124)) || fail "oj stopped: $(tail -n 5 "$work/said")"
    median[$1]=$((seconds * 10 ** 9 / $(grep -c 'generate input' "$work/said")))
}

# compare TITLE SOLUTION FLAG...
compare() {
    theirs oj "$2"
    ours one_job --jobs 1 "${@:3}"
    ours all_jobs "${@:3}"
    row "\`ojkit stress --jobs 1\`, 1,000 inputs, $1" one_job oj "${oj_command:+oj}"
    row "the same on all cores" all_jobs oj "${oj_command:+oj}"
}

compare "all in Rust" bubble_shooter
if command -v c++ >/dev/null; then
    c++ -O2 -o "$work/solution" "$root/src/stress/bubble_shooter/solution.cpp"
    compare "the solution in C++" "$work/solution" --command "$work/solution"
fi
