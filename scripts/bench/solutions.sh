# The two solutions beside their peers.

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

solution bubble_shooter tokens mixed small snake narrow_snake diagonal comb spiral maze
solution bubble_pop json pop
