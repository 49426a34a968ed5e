# A regression run over 500 built problems of 3 cases each. Building them takes a few minutes, so
# the workspace is kept in the target folder.

make_archive() {
    ojkit init "$1" >/dev/null
    cd "$1"
    rm -r src/bin/* samples/*
    for problem in p{1..500}; do
        mkdir "samples/$problem"
        echo "fn main() { println!(\"$problem\") }" >"src/bin/$problem.rs"
        for case in 1 2 3; do
            echo $case >"samples/$problem/$case.in"
            echo "$problem" >"samples/$problem/$case.out"
        done
    done
    mkdir many
    # A snapshot run has no second run for overflow either.
    echo "allow_overflow = true" >many/problem.toml
    for case in {1..1500}; do
        echo "$case" >"many/$case.in"
        echo p1 >"many/$case.out"
    done
    touch complete
}

regression() {
    local archive=${CARGO_TARGET_DIR:-$root/target}/bench-archive
    unset CARGO_TARGET_DIR CI
    [[ -f $archive/complete ]] || (rm -rf "$archive" && make_archive "$archive")
    cd "$archive"
    ojkit snapshot --accept >"$work/said" 2>&1 || { tail "$work/said" >&2; fail "the archive fails"; }
    local build="cargo build --release --bins" one="ojkit test p1 --samples many"
    race "ojkit snapshot" "ojkit snapshot --changed" "$one" "$build"
    median[both]=$((${median[$one]} + ${median[$build]}))
    row "\`snapshot\`, 500 problems of 3 cases" "ojkit snapshot" \
        "one problem of 1,500 cases plus cargo's idle build" both
    row "\`snapshot --changed\`, nothing changed" "ojkit snapshot --changed" \
        "cargo's idle build" "$build"
}

regression
