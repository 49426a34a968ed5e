//! Bugs planted in copies of the two solutions must be found and shrunk, through valid inputs.
//! `OJKIT_STRESS_SEEDS=10` tries more seeds, and `--nocapture` shows how small each input got.

use crate::support::*;
use std::collections::HashSet;

struct Bug {
    name: &'static str,
    problem: &'static str,
    old: &'static str,
    new: &'static str,
    is_small: fn(&Size) -> bool,
}

const FEW_CELLS: fn(&Size) -> bool = |size| size.cells <= 12 && size.clicks <= 3;

const POPS_ONE_STEP: &str = "        let colour = columns[c].remove(level);\n";
const POPS_RECURSIVELY: &str = "
        let colour = columns[c][level];
        let (mut group, mut next) = (vec![(level, c)], 0);
        while let Some(&(l, c)) = group.get(next) {
            next += 1;
            for (dl, dc) in [(1, 1), (1, !0), (!0, 1), (!0, !0)] {
                let (l, c) = (l.wrapping_add(dl), c.wrapping_add(dc));
                let matches = columns.get(c).and_then(|column| column.get(l)) == Some(&colour);
                if matches && !group.contains(&(l, c)) {
                    group.push((l, c));
                }
            }
        }
        group.sort();
        group.iter().rev().for_each(|&(l, c)| _ = columns[c].remove(l));
        if !group.is_empty() {
            continue;
        }
";

const BUGS: [Bug; 5] = [
    Bug {
        name: "Hex parity swapped",
        problem: "bubble_shooter",
        // In a mirror, the short rows lean the other way.
        old: "    shot\n}",
        new: "(0..height).for_each(|r| field[r].reverse()); (shot.0, width - 1 - shot.1) }",
        is_small: FEW_CELLS,
    },
    Bug {
        name: "Groups of two explode",
        problem: "bubble_shooter",
        old: "GROUP: usize = 3",
        new: "GROUP: usize = 2",
        is_small: FEW_CELLS,
    },
    Bug {
        name: "Floating bubbles ignored",
        problem: "bubble_shooter",
        old: "exploded + bubbles.count()",
        new: "exploded",
        is_small: FEW_CELLS,
    },
    Bug {
        name: "Pops spread recursively",
        problem: "bubble_pop",
        old: POPS_ONE_STEP,
        new: POPS_RECURSIVELY,
        is_small: FEW_CELLS,
    },
    Bug {
        name: "Columns past 64 lost",
        problem: "bubble_shooter",
        old: "    shot\n}",
        new: "(0..height).for_each(|r| field[r].iter_mut().skip(64).for_each(|p| *p = EMPTY)); shot }",
        is_small: |size| size.rows <= 3,
    },
];

#[derive(Debug, Default)]
struct Size {
    rows: usize,
    cells: usize,
    clicks: usize,
}

/// Panics unless the input meets the statement. It shares no code with the generators.
fn validate(problem: &str, input: &str) -> Size {
    if problem == "bubble_pop" { validate_game(input) } else { validate_field(input) }
}

fn validate_game(input: &str) -> Size {
    let (board, clicks) = input.split_once('\n').unwrap();
    let board: Vec<Vec<u32>> = serde_json::from_str(board).unwrap();
    let clicks: Vec<[usize; 2]> = serde_json::from_str(clicks).unwrap();
    let (rows, width) = (board.len(), board[0].len());
    assert!(rows <= 30 && (1..=30).contains(&width) && (1..=200).contains(&clicks.len()));
    assert!(board.iter().all(|row| row.len() == width), "{input}");
    assert!(board.concat().iter().all(|colour| (1..=900).contains(colour)), "{input}");
    assert!(clicks.iter().all(|&[r, c]| r < rows && c < width), "{input}");
    Size { rows, cells: rows * width, clicks: clicks.len() }
}

fn validate_field(input: &str) -> Size {
    let lines: Vec<_> = input.lines().collect();
    let header: Vec<usize> = lines[0].split(' ').map(|number| number.parse().unwrap()).collect();
    let [rows, width, shot_row, shot_column] = header[..] else { panic!("{input}") };
    assert!([rows, width].iter().all(|side| (2..=100).contains(side)) && lines.len() == rows + 1);
    // In half-bubble steps, neighbours are two apart in a row and one apart across rows.
    let mut loose = HashSet::new();
    for (r, line) in lines[1..].iter().enumerate() {
        assert_eq!(line.len(), width - r % 2, "{input}");
        for (c, place) in line.bytes().enumerate().filter(|&(_, place)| place != b'E') {
            assert!(place.is_ascii_lowercase(), "{input}");
            loose.insert((r as i32, (2 * c + r % 2) as i32));
        }
    }
    assert_ne!(lines[shot_row].as_bytes()[shot_column - 1], b'E', "{input}");
    let mut held: Vec<_> = loose.extract_if(|&(r, _)| r == 0).collect();
    while let Some((r, x)) = held.pop() {
        let steps = [(0, 2), (0, -2), (1, 1), (1, -1), (-1, 1), (-1, -1)];
        held.extend(steps.iter().filter_map(|(dr, dx)| loose.take(&(r + dr, x + dx))));
    }
    assert!(loose.is_empty(), "bubbles float in\n{input}");
    Size { rows, cells: lines[1..].concat().len(), clicks: 0 }
}

/// The reference is given every input that is tried, so it is the one to log them.
fn add_with_logging_reference(sandbox: &Sandbox, problem: &str) {
    sandbox.run(&format!("new {problem} --stress")).succeeds();
    let settings = format!("samples/{problem}/problem.toml");
    sandbox.write(&settings, repository_file(&settings));
    let [generator, reference] =
        ["generator", "reference"].map(|role| format!("src/stress/{problem}/{role}.rs"));
    sandbox.write(&generator, repository_file(&generator));
    let logging = r#"
        let log = std::fs::File::options().append(true).open(std::env::var("LOG").unwrap());
        std::io::Write::write_all(&mut log.unwrap(), format!("{input}\0").as_bytes()).unwrap();
        print!("#;
    sandbox.write(&reference, replace_once(&repository_file(&reference), "print!(", logging));
}

#[test]
#[ignore = "builds with cargo"]
fn each_is_found_and_shrunk_through_valid_inputs() {
    let seeds: u64 = std::env::var("OJKIT_STRESS_SEEDS").map_or(1, |seeds| seeds.parse().unwrap());
    let sandbox = Sandbox::building().init();
    for problem in ["bubble_pop", "bubble_shooter"] {
        add_with_logging_reference(&sandbox, problem);
    }
    for Bug { name, problem, old, new, is_small } in BUGS {
        let source = format!("src/bin/{problem}.rs");
        sandbox.write(&source, replace_once(&repository_file(&source), old, new));
        let (mut worst, mut slowest, mut tried) = (Size::default(), 0f64, 0);
        for seed in 1..=seeds {
            let arguments =
                format!("stress {problem} --seed {seed} --count 20000 --shrink-time 300");
            let mut command = sandbox.write("log", "").command(&arguments);
            let run = Run::of(command.env("LOG", sandbox.path("log"))).exits(1).says("WA on input");
            let seconds = run.stdout.split(['(', ' ']).skip_while(|word| *word != "input").nth(3);
            slowest = slowest.max(seconds.unwrap().parse().unwrap());

            let log = sandbox.read("log");
            let input = sandbox.read(&format!("samples/{problem}/stress-1.in"));
            assert!(log.contains(&input));
            for input in log.split_terminator('\0') {
                validate(problem, input);
                tried += 1;
            }
            let size = validate(problem, &input);
            assert!(is_small(&size), "{name}, seed {seed}: {size:?}\n{input}");
            worst.rows = worst.rows.max(size.rows);
            worst.cells = worst.cells.max(size.cells);
            worst.clicks = worst.clicks.max(size.clicks);
            sandbox.shell(&format!("rm samples/{problem}/stress-1.*")).succeeds();
        }
        println!("{name}: found within {slowest} s; {tried} valid inputs; at most {worst:?}");
    }
}
