# The reader and the writer beside their peers, strongest first.

running_sums() {
    local tuned plain outside=${baselines[running_sums]-} answer command
    tuned=$(build_cpp running_sums_tuned)
    plain=$(build_cpp running_sums_plain)
    # What counts is the file that the judge gets.
    ojkit init "$work/sums" >/dev/null
    cp "$root/src/bench/running_sums.rs" "$work/sums/src/bin/sums.rs"
    (cd "$work/sums" && ojkit bundle sums --judge timus --no-verify -o "$work/sums.rs" 2>/dev/null)
    rustc -O --edition 2021 "$work/sums.rs" -o "$work/bundled"
    local methods="$work/bundled methods" template="$work/bundled template"
    local print_line="$work/bundled print_line"
    local proconio="bench-sums proconio" split="bench-sums split"
    local all=("$methods" "$print_line" "$template" "$proconio" "$split" ${tuned:+"$tuned" "$plain"} ${outside:+"$outside"})
    answer=$($split <"$input" | cksum)
    for command in "${all[@]}"; do
        [[ $(eval "$command" <"$input" | cksum) == "$answer" ]] ||
            fail "\`$command\` does not agree with \`$split\`"
    done
    race "${all[@]}"
    row "running sums, methods" "$methods" \
        "outside program" "$outside" "tuned C++" "$tuned" split "$split" "plain C++" "$plain"
    row "running sums, \`input!\` and \`print_line\`" "$print_line" "tuned C++" "$tuned" split "$split"
    row "running sums, \`input!\` and \`println!\`" "$template" \
        split "$split" "plain C++" "$plain" "proconio with fastout" "$proconio"
}

one_sum() {
    local outside=${baselines[reader]-} all=("bench-readers "{split,proconio,methods,input}) way
    agree tokens "${all[@]}" ${outside:+"$outside"}
    race "${all[@]}" ${outside:+"$outside"}
    for way in 'methods:methods' 'input:`input!`'; do
        row "one sum, ${way#*:}" "bench-readers ${way%%:*}" \
            "outside program" "$outside" split "${all[0]}" proconio "${all[1]}"
    done
}

use_input ints
running_sums
one_sum
