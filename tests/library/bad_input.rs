use crate::*;
use ojkit::generate::Gen;
use proconio::{input, marker::Usize1};

fn assert_messages(solve: Solve, table: &[(&str, &str)]) {
    for (input, message) in table {
        assert_eq!(transcript(input.as_bytes(), solve), *message);
        assert_eq!(transcript(Pieces(input.as_bytes(), || 1), solve), *message);
    }
}

#[test]
#[rustfmt::skip]
fn shooter_names_the_line_and_the_fault() {
    assert_messages(shooter::SOLVE, &[
        ("2 2 2 1\naa\na\n2 2", "3\nline 4: expected the shot's row from 1 to 2, found the end of the input"),
        ("2 2 1 1\naa\n\n\n", "line 2: expected a row of length 1, found the end of the input"),
        ("2 2 1 1\naaa\na\n", "line 2: expected a row of length 2, found `aaa` of length 3"),
        ("2 2 1 1\r\na\x1b\r\na\r\n", "line 2: expected `a` to `z` or `E`, found `\\x1b` at position 2"),
        ("101 2 1 1", "line 1: expected a height from 2 to 100, found `101`"),
        ("2 2 2 2\naa\na\n", "line 1: expected the shot's column from 1 to 1, found `2`"),
        ("2 2 2 1\naa\nE\n", "line 3: expected the shot bubble at position 1, found `E`"),
        ("2 18446744073709551618", "line 1: expected a width from 2 to 100, found `18446744073709551618`"),
        ("\x1a2 2 1 1", "line 1: expected nothing after Ctrl-Z, found more input"),
    ]);
}

#[test]
#[rustfmt::skip]
fn pop_names_the_line_and_the_fault() {
    assert_messages(pop::SOLVE, &[
        ("[[1]] [] [[1]]", "[[1]]\nline 1: expected `[`, found the end of the input"),
        ("[[1,2],\n[3]]", "line 2: expected a row of length 2 like the first, found one of length 1"),
        ("[[1,]]", "line 1: expected a colour from 1 to 900, found `]`"),
        ("[[1 2]]", "line 1: expected `,` or `]`, found `2`"),
        ("[[1.5]]", "line 1: expected a colour from 1 to 900, found `1.5`"),
        ("[[65537]]", "line 1: expected a colour from 1 to 900, found `65537`"),
        ("[]", "line 1: expected at least one row, found `[]`"),
        ("[[1]]\n[[0,-1]]", "line 2: expected a column from 0 to 0, found `-1`"),
        ("[[1]]\n[[0]]", "line 2: expected a pair [row, column], found an array of length 1"),
        ("[[1]]\n[[0,0,0]]", "line 2: expected an array of length at most 2 to end, found `0`"),
        ("board: [[1]]", "line 1: expected `[` or the label `bubbles`, found `board`"),
    ]);
}

#[test]
#[rustfmt::skip]
fn proconios_own_panics_become_one_line() {
    assert_messages(|input, _| { input! { from input, _a: u8, _b: Usize1 } }, &[
        ("\n256 1", "line 2: expected a value of type u8, found `256`"),
        ("1\n0", "line 2: expected an index from 1, found `0`"),
        ("1\n", "line 1: expected another value, found the end of the input"),
    ]);
}

#[test]
#[should_panic(expected = "my own bug")]
fn a_bug_in_the_solution_stays_a_panic() {
    let _ = ojkit::run_on("", |_, _| panic!("my own bug"));
}

#[test]
fn a_panic_that_sounds_like_a_failure_stays_a_panic() {
    for text in [
        "bad input: 7",
        "the output pipe is closed",
        "cannot write the output: 7",
        "failed to get the next token",
        "attempted to read the value 7 twice",
    ] {
        let run = || ojkit::run_on("", |_, _| panic!("{}", text));
        assert!(std::panic::catch_unwind(run).is_err(), "{text}");
    }
}

#[test]
#[should_panic(expected = "bad input: expected a word")]
fn outside_an_entry_point_a_failure_is_a_plain_panic() {
    ojkit::Reader::new(std::io::empty()).word();
}

#[test]
fn fuzzed_inputs_never_panic_and_do_not_depend_on_read_sizes() {
    for seed in 0..fuzz_rounds(3000) {
        let mut g = Gen::new(seed);
        let (text, solve): (_, Solve) = match seed % 2 {
            0 => (shooter_generator::hanging_field(&mut g, 3, 18), shooter::SOLVE),
            _ => (pop_generator::game(&mut g, 2, 3), pop::SOLVE),
        };
        let mut bytes = text.into_bytes();
        for _ in 0..g.range(1..=3) {
            let at = g.range(0..=bytes.len() - 1);
            let cut = at + g.range(0..=1);
            let junk = g.choose(b"09-+[],:= \n\raE\0\x1a\xef\xff");
            bytes.splice(at..cut, vec![junk; g.choose(&[0, 1, 1, 20])]);
        }
        let whole = transcript(&bytes[..], solve);
        assert_eq!(whole, transcript(Pieces(&bytes, || 1), solve), "seed {seed}");
    }
}
