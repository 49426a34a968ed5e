//! `ojkit stress --slow`, on solutions that are slow only for inputs of one shape.
//! `OJKIT_STRESS_SEEDS=10` tries more seeds, and `--nocapture` shows how long each took.

use crate::support::*;
use std::time::Instant;

/// It reads numbers, and its argument chooses the algorithm.
const SOLUTION: &str = r#"
use std::hint::black_box;

fn quicksort(values: &mut [usize]) {
    let Some(&pivot) = values.first() else { return };
    let mut last_less = 0;
    for at in 1..values.len() {
        if values[at] < pivot || (values[at] == pivot && at % 2 == 0) {
            last_less += 1;
            values.swap(at, last_less);
        }
    }
    values.swap(0, last_less);
    quicksort(&mut values[..last_less]);
    quicksort(&mut values[last_less + 1..]);
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut all: Vec<usize> = text.split_whitespace().map(|n| n.parse().unwrap()).collect();
    let n = all.remove(0);
    let mut near = vec![vec![]; n + 1];
    let algorithm = std::env::args().nth(1).unwrap();
    if ["path", "star"].contains(&&*algorithm) {
        all.chunks(2).for_each(|e| { near[e[0]].push(e[1]); near[e[1]].push(e[0]) });
    }
    match &*algorithm {
        "equal" => {
            all.sort();
            for at in 0..n {
                black_box(all[at..].iter().take_while(|&&v| black_box(v) == all[at]).count());
            }
        }
        "quicksort" => quicksort(&mut all),
        "path" => {
            let (mut parent, mut todo) = (vec![0; n + 1], vec![1]);
            while let Some(node) = todo.pop() {
                let mut above = node;
                while above != 1 { above = black_box(parent[above]); }
                for &next in &near[node] {
                    if next != parent[node] { parent[next] = node; todo.push(next); }
                }
            }
        }
        "star" => near.iter().for_each(|own| for a in own { for b in own { black_box(a + b); } }),
        "crash" => assert!(n < 12 || all.iter().any(|&v| v != 1)),
        _ => {}
    }
}"#;

/// Its first argument chooses the input.
const GENERATOR: &str = r#"
use ojkit::generate::{Gen, join};
const N: usize = 200_000;

fn number(g: &mut Gen, most: usize) -> usize {
    g.range(1..=most)
}

fn generate(g: &mut Gen) -> String {
    let kind = std::env::args().nth(1).unwrap();
    let n = match &*kind {
        "helper" => number(g, N),
        "small" => g.size(1..=500),
        _ => g.size(1..=if g.wants_large() { N } else { 9 }),
    };
    let rest = match &*kind {
        "helper" => (0..n).map(|_| number(g, 1_000_000_000)).collect(),
        "permutation" => g.permutation(n),
        "tree" => g.tree(n).into_iter().flat_map(|(a, b)| [a + 1, b + 1]).collect(),
        "parents" => (2..=n).flat_map(|v| [g.range(1..=v - 1), v]).collect(),
        _ => g.vec(n, |g| g.range(1..=1_000_000_000)),
    };
    format!("{n}\n{}\n", join(rest, " "))
}

fn main() {
    ojkit::generate::run(generate);
}"#;

fn workspace() -> Sandbox {
    let sandbox = Sandbox::building().init();
    sandbox.write("src/bin/slow.rs", SOLUTION).write("src/bin/make.rs", GENERATOR);
    let build = "cargo build --quiet --release --bin slow --bin make";
    sandbox.shell(&format!("{build}; cp $CARGO_TARGET_DIR/release/{{slow,make}} .")).succeeds();
    sandbox
}

fn stress(sandbox: &Sandbox, algorithm: &str, input: &str, flags: &str) -> Run {
    sandbox.shell("rm -rf cases").succeeds();
    sandbox
        .run(&format!("stress --slow -c './slow {algorithm}' -g './make {input}' -s cases {flags}"))
}

#[test]
#[ignore = "builds with cargo"]
fn each_quadratic_shape_is_found() {
    let seeds = std::env::var("OJKIT_STRESS_SEEDS").ok().map(|n| n.parse::<u64>().unwrap());
    let limit = if seeds.is_some() { 2.0 } else { 0.25 };
    let sandbox = workspace();
    for (algorithm, input) in [
        ("equal", "list"),
        ("quicksort", "helper"),
        ("quicksort", "permutation"),
        ("path", "tree"),
        ("path", "parents"),
        ("star", "tree"),
    ] {
        let mut longest = 0f64;
        for seed in 1..=seeds.unwrap_or(1) {
            let started = Instant::now();
            let flags = format!("--seed {seed} --count 40 --jobs 1 --time-limit {limit}");
            stress(&sandbox, algorithm, input, &flags).exits(1).says("TLE").says("and stopped");
            longest = longest.max(started.elapsed().as_secs_f64());
            assert!(sandbox.read("cases/stress-1.in").starts_with("200000\n"));
            assert!(!sandbox.has("cases/stress-1.out"));
        }
        println!("{algorithm} on {input}: within {longest:.1} s");
    }
}

#[test]
#[ignore = "builds with cargo"]
fn the_slowest_input_is_kept_and_a_crash_is_shrunk() {
    let sandbox = workspace();
    let run = stress(&sandbox, "quick", "small", "--count 60").succeeds().says("in 60 inputs");
    let kept = run.stdout.trim_end().rsplit_once("the slowest input is in ").unwrap().1;
    let input = sandbox.read(kept);
    let numbers: Vec<usize> = input.split_whitespace().map(|n| n.parse().unwrap()).collect();
    assert_eq!(numbers[0], numbers.len() - 1);
    assert!(numbers.iter().all(|n| (1..=1_000_000_000).contains(n)) && !sandbox.has("cases"));

    stress(&sandbox, "crash", "small", "--count 60 --shrink-time 300").exits(1).says("RE");
    assert_eq!(sandbox.read("cases/stress-1.in"), format!("12\n{}\n", ["1"; 12].join(" ")));
}

#[test]
fn a_generator_that_cannot_be_steered_gets_seeds() {
    let sandbox = Sandbox::new();
    sandbox.write("solve.sh", "read n; if [ $((n % 4)) = 0 ]; then while :; do :; done; fi");
    let run = sandbox.run("stress --slow -c 'sh solve.sh' -g echo --seed 1 --count 9 -t 0.1");
    run.exits(1).says("only its seeds are tried").says("TLE");
}
