//! Each test of an input here is one word, which spells what the solution prints for it.

use crate::engine::event::Event;
use crate::engine::judge::isolate::Cause;
use crate::tasks::test::tests::Folder;
use crate::tasks::test::{Request, run};
use ojkit::generate::Gen;

const DESCRIPTION: &str = "T where 1 <= T <= 1000\nT times: S where S is [a-zA-Z0-9,_]{1..99}\n";
/// A comma is a line break, and `_` no output.
const PRINTS: &str = "if ($1 != \"_\") { gsub(/,/, \"\\n\"); print }";

#[derive(Debug, PartialEq)]
struct Found {
    cause: Cause,
    /// From 1.
    tests: Vec<usize>,
    answer: String,
}

fn lines_of<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    words.into_iter().map(|word| word.replace(',', "\n") + "\n").collect()
}

/// `awk` runs for each test.
fn isolate(awk: &str, tests: &[&str], answer: &str) -> Result<Found, String> {
    let folder = Folder::with(&[
        ("a.sh", &format!("exec awk 'NR == 1 {{ t = $1 }} NR > 1 && NR <= t + 1 {{ {awk} }}'")),
        ("samples/a/format.txt", DESCRIPTION),
        ("samples/a/1.in", &format!("{}\n{}\n", tests.len(), tests.join("\n"))),
        ("samples/a/1.out", answer),
    ]);
    let workspace = folder.workspace();
    let problem = workspace.problem("a").unwrap().load().unwrap();
    let (mut found, mut notes) = (None, String::new());
    let request = Request { isolates: true, ..Request::of(problem) };
    let mut observer = |event: Event| match event {
        Event::RanAgain { rerun, .. } => {
            let test = rerun.test.as_ref().unwrap();
            let kept = Vec::from_iter(test.kept.iter().cloned().flatten());
            let input = String::from_iter(kept.iter().map(|&at| format!("{}\n", tests[at])));
            assert_eq!(test.input, format!("{}\n{input}", kept.len()));
            let tests = kept.iter().map(|at| at + 1).collect();
            found = Some(Found { cause: test.cause, tests, answer: test.answer.clone().unwrap() });
        }
        Event::Note(note) => notes += &note.text,
        _ => {}
    };
    run(&workspace, &request, &mut observer).unwrap();
    found.ok_or(notes)
}

fn found(cause: Cause, tests: &[usize], answer: &str) -> Result<Found, String> {
    Ok(Found { cause, tests: tests.into(), answer: answer.into() })
}

#[test]
fn a_wrong_test_gets_its_own_part_of_the_answer() {
    let check = |printed: &str, right: &str, cause, tests: &[usize], answer| {
        let result =
            isolate(PRINTS, &Vec::from_iter(printed.split(' ')), &lines_of(right.split(' ')));
        assert_eq!(result, found(cause, tests, answer), "{printed}");
    };
    check("1 2 9 4 9", "1 2 3 4 5", Cause::Itself, &[3], "3\n");
    check("9 9 9", "1 2 3", Cause::Itself, &[1], "1\n");
    check("1 2 _ 4", "1 2 3 4", Cause::Itself, &[3], "3\n");
    check("NO NO,YES YES NO", "NO NO YES NO", Cause::Itself, &[2], "NO\n");
    check("NO YES,1 NO NO", "NO YES,1 YES,2,3 NO", Cause::Itself, &[3], "YES\n2\n3\n");
    check("1,1 2,9 3,9", "1,1 2,2 3,3", Cause::Itself, &[2], "2\n2\n");
    check(
        "NO NO NO NO",
        "NO YES,1 YES,2,3 NO",
        Cause::ItselfWithRest,
        &[2, 3, 4],
        "YES\n1\nYES\n2\n3\nNO\n",
    );
    check("1 2 4,5 6", "1 2,3 4,5 6", Cause::OneOfThem, &[2, 3], "2\n3\n4\n5\n");
}

#[test]
fn a_test_that_a_setting_would_excuse_is_passed_over() {
    let result = isolate("print $1 ? \"Yes\" : \"No\"", &["1", "0", "1", "0"], "YES\nNO\nNO\nNO\n");
    assert_eq!(result, found(Cause::Itself, &[3], "NO\n"));
}

#[test]
fn a_crash_is_split_and_case_numbers_start_anew() {
    let crashes = format!("if ($1 == \"x\") exit 3; {PRINTS}");
    let result = isolate(&crashes, &["1", "x", "3,3"], "1\n2\n2\n3\n3\n");
    assert_eq!(result, found(Cause::Itself, &[2], "2\n2\n"));

    let answer = "Case #1: a\nCase #2: b\nCase #3: c\nCase #4: d\n";
    let result = isolate("print \"Case #\" NR - 1 \": \" $1", &["a", "b", "x", "d"], answer);
    assert_eq!(result, found(Cause::Itself, &[3], "Case #1: c\n"));
}

#[test]
fn a_test_that_passes_alone_keeps_the_earlier_ones_that_it_needs() {
    let answer = lines_of(["0"; 7]);
    let tests = ["a", "b", "c", "d", "e", "b", "a"];
    assert_eq!(
        isolate("print seen[$1]++", &tests, &answer),
        found(Cause::EarlierTests, &[2, 6], "0\n0\n")
    );
    let result =
        isolate("n = seen[$1]++; print int(n / 2)", &["a", "b", "c", "b", "b", "d", "e"], &answer);
    assert_eq!(result, found(Cause::EarlierTests, &[2, 3, 4, 5], "0\n0\n0\n0\n"));
}

#[test]
fn rows_that_depend_on_each_other_are_not_split() {
    let running_sum = "sum += $1; print sum % 10";
    for rows in [&["1", "2", "3", "4", "5"][..], &["6", "7", "1"]] {
        let mut sum = 0;
        let mut answer = String::new();
        for row in rows {
            sum += row.parse::<u32>().unwrap();
            answer += &format!("{sum}\n");
        }
        assert!(isolate(running_sum, rows, &answer).unwrap_err().contains("may be no tests"));
    }
    let one_answer = isolate("if (NR == 2) print 0", &["1", "2"], "3\n");
    assert!(one_answer.unwrap_err().contains("too short for 2 tests"));
}

#[test]
fn fuzz_what_is_saved_has_the_right_answer() {
    // Of the first five, none starts or ends another. The rest can hide where two wrong tests meet.
    let shapes = ["NO", "NO", "YES,1", "YES,2", "MAYBE,2,1", "YES,1,2", "0", "1,5", "2,0,1", "_"];
    let (rounds, mut singles) = (crate::fuzz_rounds(15), 0);
    for seed in 0..rounds {
        let g = &mut Gen::new(seed);
        let (count, kinds) = (g.range(2..=8), g.range(3..=shapes.len()));
        let right = g.vec(count, |g| g.choose(&shapes[..kinds.min(9)]));
        let mut printed = right.clone();
        for _ in 0..if kinds > 5 { 1 } else { 3 } {
            printed[g.range(0..=count - 1)] = g.choose(&shapes[..kinds]);
        }
        let Ok(found) = isolate(PRINTS, &printed, &lines_of(right.clone())) else { continue };
        let answer = lines_of(found.tests.iter().map(|test| right[test - 1]));
        assert_eq!(found.answer, answer, "{printed:?} for {right:?}");
        assert_ne!(found.cause, Cause::EarlierTests, "{printed:?} for {right:?}");
        singles += u64::from(found.tests.len() == 1);
    }
    assert!(singles > rounds / 3, "only {singles} tests were singled out");
}
