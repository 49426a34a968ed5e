//! Random descriptions, each with a validator of its own that shares no code with the tool's.

use crate::support::*;
use ojkit::generate::Gen;
use std::collections::HashSet;

/// An input's words. It notes the bounds of each integer that is taken.
struct Words<'a> {
    all: Vec<&'a str>,
    at: usize,
    bounds: Vec<(usize, i128, i128)>,
    sizes: i128,
}

impl<'a> Words<'a> {
    fn word(&mut self) -> &'a str {
        self.at += 1;
        self.all[self.at - 1]
    }

    fn int(&mut self, low: i128, high: i128) -> i128 {
        self.bounds.push((self.at, low, high));
        let value = self.word().parse().unwrap();
        assert!((low..=high).contains(&value), "{value} is outside {low}..={high}");
        value
    }

    fn ints(&mut self, count: i128, low: i128, high: i128) -> Vec<i128> {
        (0..count).map(|_| self.int(low, high)).collect()
    }

    fn letters(&mut self, alphabet: &str) -> i128 {
        let word = self.word();
        assert!(word.chars().all(|letter| alphabet.contains(letter)));
        word.len() as i128
    }

    fn edges(&mut self, count: i128, nodes: i128) -> Vec<Vec<i128>> {
        let edges = Vec::from_iter((0..count).map(|_| self.ints(2, 1, nodes)));
        let mut reached = HashSet::from([1]);
        for _ in 0..nodes {
            for edge in &edges {
                if edge.iter().any(|node| reached.contains(node)) {
                    reached.extend(edge);
                }
            }
        }
        assert_eq!(reached.len() as i128, nodes);
        edges
    }
}

fn are_distinct<T: Eq + std::hash::Hash>(all: Vec<T>) -> bool {
    all.len() == HashSet::<&T>::from_iter(&all).len()
}

/// Lines that use the size `N`. `LO` and `HI` are bounds, and `@` makes their names their own.
type Part = (&'static str, fn(&mut Words, i128, i128, i128));

const PARTS: [Part; 14] = [
    ("A@[N] where LO <= A@ <= HI", |w, n, low, high| _ = w.ints(n, low, high)),
    ("P@[N] where permutation P@", |w, n, _, _| assert!(are_distinct(w.ints(n, 1, n)))),
    ("A@[N] where LO <= A@ <= HI + N; increasing A@", |w, n, low, high| {
        assert!(w.ints(n, low, high + n).is_sorted_by(|a, b| a < b))
    }),
    ("A@[2N] where 1 <= A@ <= 9; sum A@ <= 3N", |w, n, _, _| {
        assert!(w.ints(2 * n, 1, 9).iter().sum::<i128>() <= 3 * n)
    }),
    ("N times: x@ y@ where 0 <= x@, y@ <= 5; distinct (x@, y@)", |w, n, _, _| {
        assert!(are_distinct((0..n).map(|_| w.ints(2, 0, 5)).collect()))
    }),
    ("a@ b@ c@ where LO <= a@ < b@ <= c@ <= HI", |w, _, low, high| {
        let a = w.int(low, high - 1);
        let b = w.int(a + 1, high);
        w.int(b, high);
    }),
    ("N-1 times: u@ v@ where tree(N)", |w, n, _, _| _ = w.edges(n - 1, n)),
    (
        "M@ where 0 <= M@ <= 50\nM@ times: u@ v@ where simple(N); connected(N); u@ < v@",
        |w, n, _, _| {
            let count = w.int(n - 1, 50.min(n * (n - 1) / 2));
            let edges = w.edges(count, n);
            assert!(edges.iter().all(|edge| edge[0] < edge[1]) && are_distinct(edges));
        },
    ),
    ("W@ where 1 <= W@ <= 7\nN times: S@ where S@ is [.#]{W@}", |w, n, _, _| {
        let width = w.int(1, 7);
        (0..n).for_each(|_| assert_eq!(w.letters(".#"), width));
    }),
    ("N times: C@[3] where LO <= C@ <= HI", |w, n, low, high| _ = w.ints(3 * n, low, high)),
    ("N times: k@ B@[k@] where 0 <= k@ <= 4; LO <= B@ <= HI", |w, n, low, high| {
        for _ in 0..n {
            let count = w.int(0, 4);
            w.ints(count, low, high);
        }
    }),
    ("N times: s@ c@ where s@ is [a-c]{1..4}; c@ is one of L R", |w, n, _, _| {
        (0..n).for_each(|_| assert!(w.letters("abc") <= 4 && w.letters("LR") == 1))
    }),
    ("p@ where p@ is decimal(2); -1 < p@ <= 2.5", |w, _, _, _| {
        assert!((-0.99..=2.5).contains(&w.word().parse::<f64>().unwrap()))
    }),
    (
        "Q@ where 1 <= Q@ <= 9\nQ@ times, one of:\n  \"add\" x@ where LO <= x@ <= HI\n  2 l@ r@ where 1 <= l@ <= r@ <= N",
        |w, n, low, high| {
            for _ in 0..w.int(1, 9) {
                if w.word() == "add" {
                    w.int(low, high);
                } else {
                    let first = w.int(1, n);
                    w.int(first, n);
                }
            }
        },
    ),
];

struct Problem {
    name: String,
    text: String,
    /// `T times` is 1, and `until eof` 2.
    frame: u64,
    parts: Vec<(Part, i128, i128)>,
}

impl Problem {
    /// Every part is in one of any 14 seeds in a row.
    fn new(seed: u64) -> Problem {
        let (mut g, frame) = (Gen::new(seed), seed % 3);
        let mut body =
            format!("N where 1 <= N <= 30{}\n", ["", "; sum N <= 40", ""][frame as usize]);
        let mut parts = Vec::new();
        for number in 0..g.range(1..=3) {
            let part =
                if number == 0 { PARTS[seed as usize % PARTS.len()] } else { g.choose(&PARTS) };
            let low = g.choose(&[0, 1, -3, -1_000_000_000, -(1 << 100)]);
            let high = g.choose(&[2, 10, 1_000_000_000_000_000_000, 1 << 110]);
            let text = part.0.replace('@', &number.to_string());
            body += &(text.replace("LO", &low.to_string()).replace("HI", &high.to_string()) + "\n");
            parts.push((part, low, high));
        }
        let indented = String::from_iter(body.lines().map(|line| format!("  {line}\n")));
        let text = match frame {
            0 => body,
            1 => format!("T where 1 <= T <= 20\nT times:\n{indented}"),
            _ => format!("until eof:\n{indented}"),
        };
        Problem { name: format!("p{seed}"), text, frame, parts }
    }

    /// Panics on an invalid input.
    fn read<'a>(&self, input: &'a str) -> Words<'a> {
        println!("{}\n{input}", self.text);
        let all = input.split_whitespace().collect();
        let mut words = Words { all, at: 0, bounds: Vec::new(), sizes: 0 };
        let mut left = if self.frame == 1 { words.int(1, 20) } else { 1 };
        while left > 0 || (self.frame == 2 && words.at < words.all.len()) {
            let n = words.int(1, 30);
            (words.sizes, left) = (words.sizes + n, left - 1);
            self.parts.iter().for_each(|((_, read), low, high)| read(&mut words, n, *low, *high));
        }
        assert!(words.at == words.all.len() && (self.frame != 1 || words.sizes <= 40));
        words
    }

    fn add_to(&self, sandbox: &Sandbox) {
        sandbox.write(&format!("samples/{}/format.txt", self.name), &self.text);
    }

    fn inputs(&self, sandbox: &Sandbox, seeds: u64) -> Vec<String> {
        let flags = (1..=seeds)
            .flat_map(|seed| [format!("--seed {seed}"), format!("--seed {seed} --large")]);
        flags
            .map(|flags| sandbox.run(&format!("generate {} {flags}", self.name)).succeeds().stdout)
            .collect()
    }
}

fn problems(usual: u64) -> impl Iterator<Item = Problem> {
    (0..std::env::var("OJKIT_FUZZ_ROUNDS").map_or(usual, |it| it.parse().unwrap()))
        .map(Problem::new)
}

/// `input` with its word at `index` replaced.
fn with_word(input: &str, index: usize, value: i128) -> String {
    let word = input.split_whitespace().nth(index).unwrap();
    let start = word.as_ptr() as usize - input.as_ptr() as usize;
    format!("{}{value}{}", &input[..start], &input[start + word.len()..])
}

#[test]
fn generated_inputs_are_valid_and_a_value_just_out_of_bounds_is_not() {
    for problem in problems(28) {
        let (sandbox, mut g) = (Sandbox::new(), Gen::new(1));
        problem.add_to(&sandbox);
        let inputs = problem.inputs(&sandbox, 8);
        for (number, input) in inputs.iter().enumerate() {
            let bounds = problem.read(input).bounds;
            sandbox.write(&format!("good/{number}"), input);
            for side in ["low", "high"] {
                let (index, low, high) = g.choose(&bounds);
                let moved = with_word(input, index, if side == "low" { low - 1 } else { high + 1 });
                sandbox.write(&format!("bad/{number}-{side}"), moved);
            }
        }
        sandbox
            .shell(&format!("ojkit validate {} good/*", problem.name))
            .succeeds()
            .says("16 of 16");
        sandbox.shell(&format!("ojkit validate {} bad/*", problem.name)).exits(1).says("\n0 of 32");
    }
}

#[test]
#[ignore = "slow"]
fn every_input_on_the_way_to_a_shrunk_one_is_valid() {
    for problem in problems(14) {
        let sandbox = Sandbox::new();
        problem.add_to(&sandbox);
        // It keeps each input, and crashes on one with many words.
        sandbox
            .write("keep.sh", "[ $(tee $(mktemp seen/XXXXXX) | wc -w) -lt 9 ]")
            .write("seen/.keep", "");
        let flags = "--command 'sh keep.sh' --seed 1 --count 60 --shrink-time 0.5";
        let run = sandbox.run(&format!("stress {} {flags}", problem.name));
        assert!(matches!(run.code, Some(0 | 1)), "{run:?}");
        let seen = sandbox
            .contents()
            .into_iter()
            .filter(|(path, _)| path.parent().is_some_and(|it| it.ends_with("seen")));
        let inputs = Vec::from_iter(seen.filter_map(|(_, text)| text.filter(|it| !it.is_empty())));
        assert!(inputs.len() > 1);
        inputs.iter().for_each(|input| _ = problem.read(std::str::from_utf8(input).unwrap()));
    }
}

/// It tells on stderr whether the input was read to its end, and how often the heap was asked.
const TEMPLATE: &str = r#"#![deny(warnings)]
use ojkit::prelude::{input, print, println};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local!(static ASKED: Cell<usize> = const { Cell::new(0) });
struct Counting;
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ASKED.set(ASKED.get() + 1);
        unsafe { System.alloc(layout) }
    }
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}
#[global_allocator]
static HEAP: Counting = Counting;

fn main() {
    ojkit::main(|| {
        // Both streams get their buffers.
        println!();
        ojkit::prelude::at_end();
        let before = ASKED.get();
        solve();
        let asked = ASKED.get() - before;
        eprint!("{} {asked}", ojkit::prelude::at_end());
    });
}

fn solve() {
    // ojkit: input
}
"#;

#[test]
#[ignore = "builds with cargo"]
fn the_reading_code_reads_each_input_to_its_end() {
    let (sandbox, plain) = (Sandbox::building().init(), Sandbox::new());
    sandbox.write("src/template.rs", TEMPLATE);
    let mut names = String::new();
    for problem in problems(14) {
        for arrays in ["vec", "fixed"] {
            let folder = format!("samples/{}_{arrays}", problem.name);
            sandbox.write(&format!("{folder}/format.txt"), &problem.text);
            sandbox.write(&format!("{folder}/problem.toml"), format!("arrays = '{arrays}'"));
            names += &format!(" {}_{arrays}", problem.name);
        }
    }
    sandbox.run(&format!("new {names}")).succeeds();
    sandbox.shell("cargo build --quiet --bins").succeeds();
    for problem in problems(14) {
        problem.add_to(&plain);
        for input in problem.inputs(&plain, 3) {
            sandbox.write("input", &input);
            let said = |arrays: &str| {
                let program =
                    sandbox.target_folder().join(format!("debug/{}_{arrays}", problem.name));
                sandbox.shell(&format!("'{}' <input", program.display())).succeeds().stderr
            };
            assert!(said("vec").starts_with("true "), "{}\n{input}", problem.text);
            assert_eq!(said("fixed"), "true 0", "{}\n{input}", problem.text);
        }
    }
}
