# bubble_shooter translated to C, beside its Rust self. It needs rust-src.

(cd "$root" && ojkit bundle bubble_shooter --judge hdu --no-verify -o "$work/shooter.c") \
    2>"$work/said" || { cat "$work/said" >&2; fail "bubble_shooter cannot be translated to C"; }
cc -O2 "$work/shooter.c" -o "$work/shooter"

baseline=${baselines[bubble_shooter]-}
for name in mixed small snake; do
    use_input "$name"
    agree tokens bubble_shooter "$work/shooter" ${baseline:+"$baseline"}
    race "$work/shooter" bubble_shooter bubble_shooter-reference ${baseline:+"$baseline"}
    row "bubble_shooter as C on $name" "$work/shooter" \
        Rust bubble_shooter "plain Rust" bubble_shooter-reference "outside program" "$baseline"
done
