# From a save to its verdict on the live screen, beside cargo's build of the same save.

script --version 2>/dev/null | grep -q util-linux || {
    echo "skipped live: it needs util-linux's script, for a terminal" >&2
    exit 0
}
unset CARGO_TARGET_DIR VISUAL EDITOR
export XDG_CONFIG_HOME=$work/settings TERM=xterm

# Cargo gets a workspace of its own, so that the screen does not judge its saves.
ojkit init "$work/live" >/dev/null
(cd "$work/live" && cargo build --quiet --release)
cp -a "$work/live" "$work/cargo"

saves=0
save() {
    saves=$((saves + 1))
    echo "const _: u32 = $saves;" >>"$work/$1/src/bin/a_plus_b.rs"
}

# wait_for WORD: reads what the screen draws, up to WORD.
wait_for() {
    local drawn=
    until [[ $drawn == *"${1%?}" ]]; do
        read -r -t 60 -d "${1: -1}" -u "$screen" drawn || return
    done
}

on_screen() { save live && wait_for slowest; }
# The check for overflow follows the verdict, and must not take a core from cargo's turn.
at_rest() {
    while pgrep -f "$work/live/target|--profile=overflow" >/dev/null || read -r -t 0.5 -n 1 -u "$screen" _; do
        sleep 0.001
    done
}
with_cargo() { save cargo && (cd "$work/cargo" && cargo build --quiet --release --bin a_plus_b); }

measure() {
    coproc terminal {
        cd "$work/live" && script -qfec 'stty cols 80 rows 24; ojkit live --port 0' /dev/null
    }
    exec {screen}<&"${terminal[0]}"
    wait_for quit && on_screen && at_rest && with_cargo || fail "the live screen gave no verdict"
    race on_screen at_rest with_cargo
    printf q >&"${terminal[1]}"
    cat <&"$screen" >/dev/null
    wait
    row "save to verdict $1" on_screen "cargo build" with_cargo
}

measure "with 1 problem"
for folder in live cargo; do
    (cd "$work/$folder" && ojkit new p{2..500} >/dev/null)
done
measure "among 500 problems"
