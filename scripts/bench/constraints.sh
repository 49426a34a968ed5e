# The largest inputs beside the samples alone, and validation beside counting the words.

unset CARGO_TARGET_DIR
export XDG_CONFIG_HOME=$work/settings
ojkit init "$work/described" >/dev/null
cd "$work/described"
ojkit new sum tree >/dev/null
printf '2\n1 2\n---\n3\n' | ojkit add-case sum >/dev/null
printf '2\n1 2\n---\n3\n' | ojkit add-case tree >/dev/null
printf 'N where 1 <= N <= 2e5\nA[N] where 1 <= A <= 1e9\n' >samples/sum/format.txt
printf 'N where 2 <= N <= 2e5\nN-1 times: u v where tree(N)\n' >samples/tree/format.txt
ojkit new sum tree >/dev/null
sed -i 's/println!(.*/println!("{}", a.iter().sum::<i64>());/' src/bin/sum.rs
sed -i 's/println!(.*/println!("{}", uv.iter().map(|(u, v)| u + v).sum::<usize>());/' src/bin/tree.rs

for name in sum tree; do
    ojkit test $name --large >"$work/said" 2>&1 || fail "$(cat "$work/said")"
    race "ojkit test $name --large" "ojkit test $name"
    row "\`ojkit test --large\`, a $name of 200,000" "ojkit test $name --large" \
        "the samples alone" "ojkit test $name"
done

# validation WHAT LINE: on 20 tests with N = 200,000.
validation() {
    printf '20 times:\n N where N = 2e5\n %s' "$2" >samples/sum/format.txt
    ojkit generate sum --large --seed 3 >"$input"
    race "ojkit validate sum $input" "wc -w"
    local bytes
    bytes=$(wc -c <"$input")
    row "\`ojkit validate\`, $1: $((bytes / 10 ** 6)) MB, $((bytes / ${median[ojkit validate sum $input]})) MB/s" \
        "ojkit validate sum $input" "wc -w" "wc -w"
}
validation "a list" 'A[N] where -1e9 <= A <= 1e9'
validation "digits" 'A[5N] where 0 <= A <= 9'
validation "queries" 'N times: l r where 1 <= l <= r <= N'
validation "a tree" 'N-1 times: u v where tree(N)'
validation "distinct values" 'A[N] where 1 <= A <= 1e9; distinct A'
validation "a board" '10 times: S where S is [.#]{N}'
