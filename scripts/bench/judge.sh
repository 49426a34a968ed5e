# What judging itself costs: many tiny cases, and one long dialogue.

tiny_cases() {
    mkdir "$work/tiny"
    for n in {1..200}; do
        echo "2 $n 1" >"$work/tiny/$n.in"
        echo $((n + 1)) >"$work/tiny/$n.out"
    done
    local cases='"$work/tiny"' program="bench-readers methods"
    local oj=${oj_command:+"$oj_command test -d $cases -c '$program'"}
    local ours="ojkit test -s $cases -c '$program'" bare="bench-spawn $cases $program"
    race "$ours --jobs 1" "$ours --jobs 2" "$bare" ${oj:+"$oj" "$oj --jobs 2"}
    row "\`ojkit test\` on 200 cases, one job" "$ours --jobs 1" oj "$oj" "bare spawn" "$bare"
    row "the same, two jobs on each side" "$ours --jobs 2" oj "${oj:+$oj --jobs 2}"
}

# Both of these add a line to a file: the solution's CPU time in microseconds.
on_plain_pipes() {
    local TIMEFORMAT='%3U %3S'
    ./talker ask >questions <replies &
    { time ./talker <questions >replies; } 2>&1 | awk '{ print ($1 + $2) * 1e6 }' >>plain.cpu
    wait $!
}

under_ojkit() {
    ojkit test -s dialogue -c ./talker --interactor './talker ask' -t 60 --json |
        awk -F '[:,]' '/"cpu_ms"/ { printf "%d\n", $2 * 1000 }' >>ojkit.cpu
}

long_dialogue() {
    cd "$work"
    mkdir dialogue
    : >dialogue/1.in
    mkfifo questions replies
    rustc -O --edition 2021 -o talker - <<'RUST'
fn main() {
    let mut lines = std::io::stdin().lines().map(Result::unwrap);
    if std::env::args().len() == 1 {
        return lines.for_each(|line| println!("{line}"));
    }
    for number in 0..100_000 {
        println!("{number}");
        assert_eq!(lines.next().unwrap(), number.to_string());
    }
}
RUST
    race under_ojkit on_plain_pipes
    row "a dialogue of 100,000 round trips" under_ojkit "plain pipes" on_plain_pipes
    for side in ojkit plain; do
        median[$side]=$(sort -g $side.cpu | awk -v at=$((runs / 2 + 1)) 'NR == at { printf "%d", $1 }')
    done
    row "the solution's CPU time in it" ojkit "plain pipes" plain
}

tiny_cases
long_dialogue
