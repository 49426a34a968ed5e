# The two solutions beside their peers, strongest first.

# solution PROBLEM MODE CPP INPUT...
solution() {
    local cpp=$3 outside=${baselines[$1]-} name
    local all=("$1" "$1-reference" ${cpp:+"$cpp"} ${outside:+"$outside"})
    for name in "${@:4}"; do
        use_input "$name"
        agree "$2" "${all[@]}"
        race "${all[@]}"
        row "$1 on $name" "$1" C++ "$cpp" "plain Rust" "$1-reference" "outside program" "$outside"
    done
}

shooter_cpp=$(build_cpp bubble_shooter)
solution bubble_shooter tokens "$shooter_cpp" mixed small snake narrow_snake diagonal comb spiral maze
solution bubble_pop json "" pop
