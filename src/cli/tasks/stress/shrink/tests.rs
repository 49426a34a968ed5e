//! The shrinker on plain data: small generators that replay and record as `ojkit::generate` does.

use super::passes::minimise;
use super::record::Record;
use ojkit::generate::join;
use std::ops::ControlFlow::{Break, Continue};

struct Replay<'a> {
    picks: &'a [u64],
    drawn: usize,
    record: String,
}

impl Replay<'_> {
    fn range(&mut self, low: u64, high: u64) -> u64 {
        let picked = self.picks.get(self.drawn).map_or(0, |&pick| pick.min(high - low));
        self.drawn += 1;
        self.record += &format!("c {picked} {} {}\n", high - low, low + picked);
        low + picked
    }

    fn grid(&mut self, height: u64, width: u64, high: u64) -> Vec<u64> {
        let first = self.drawn;
        let cells = (0..height * width).map(|_| self.range(0, high)).collect();
        self.record += &format!("t {width} {}\n", join(first..=self.drawn, " "));
        cells
    }
}

type Generator = fn(&mut Replay) -> Vec<u64>;

fn generate(generator: Generator, picks: &[u64]) -> (Vec<u64>, Record) {
    let mut replay = Replay { picks, drawn: 0, record: "ojkit-choices 1\n".into() };
    let input = generator(&mut replay);
    let record = Record::parse(&replay.record, join(&input, " ").len() as u64).unwrap();
    (input, record)
}

fn shrunk(generator: Generator, picks: &[u64], fails: fn(&[u64]) -> bool) -> Vec<u64> {
    let (mut best, record) = generate(generator, picks);
    assert!(fails(&best));
    minimise(record, |picks, current| {
        let (input, record) = generate(generator, picks);
        if !record.is_simpler_than(current) || !fails(&input) {
            return Ok(Continue(None));
        }
        best = input;
        Ok(Continue(Some(record)))
    })
    .unwrap();
    best
}

fn list(g: &mut Replay) -> Vec<u64> {
    let len = g.range(1, 100);
    g.grid(len, 1, 1_000_000)
}

#[test]
fn a_list_keeps_only_the_value_that_matters_at_its_least() {
    let picks = [5, 3, 90, 77_777, 12, 400, 8];
    assert_eq!(shrunk(list, &picks, |values| values.iter().any(|&v| v >= 500)), [500]);
}

#[test]
fn values_that_must_stay_equal_go_down_together() {
    let has_twins = |values: &[u64]| {
        (0..values.len()).any(|at| values[at] >= 10 && values[..at].contains(&values[at]))
    };
    assert_eq!(shrunk(list, &[4, 7, 4321, 99, 4321, 5], has_twins), [10, 10]);
}

#[test]
fn a_grid_loses_rows_and_columns_and_an_index_into_it_follows() {
    let board = |g: &mut Replay| {
        let (height, width) = (g.range(1, 9), g.range(1, 9));
        let mut input = g.grid(height, width, 9);
        input.push(g.range(0, height - 1) * width + g.range(0, width - 1));
        input
    };
    let picks = [2, 3, 1, 2, 3, 4, 5, 6, 7, 8, 1, 2, 3, 4, 1, 2];
    let clicks_a_seven = |input: &[u64]| input[input[input.len() - 1] as usize] == 7;
    assert_eq!(shrunk(board, &picks, clicks_a_seven), [7, 0]);
}

#[test]
fn a_generator_with_a_loop_of_its_own_shrinks_too() {
    let looped = |g: &mut Replay| (0..g.range(1, 50)).map(|_| g.range(0, 99)).collect();
    assert_eq!(shrunk(looped, &[3, 5, 6, 7, 42], |values| values.contains(&42)), [42]);
}

#[test]
fn it_stops_when_told_to_and_passes_errors_on() {
    let (record, mut calls) = (generate(list, &[2, 5, 6, 7]).1, 0);
    let stop = |_: &[u64], _: &Record| {
        calls += 1;
        Ok(Break(()))
    };
    minimise(record.clone(), stop).unwrap();
    assert_eq!(calls, 1);
    assert!(minimise(record, |_, _| anyhow::bail!("no disk")).is_err());
}

#[test]
fn a_damaged_record_is_refused_and_a_wrong_table_ignored() {
    assert!(Record::parse("5 7\n", 0).is_none());
    assert!(Record::parse("ojkit-choices 1\nc 1 x 1\n", 0).is_none());
    assert!(Record::parse("ojkit-choices 1\nc 1 1 1\nt 1 0 9\n", 0).unwrap().tables.is_empty());
}
