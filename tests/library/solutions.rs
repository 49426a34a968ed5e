use crate::*;
use ojkit::generate::Gen;

#[test]
fn shooter_agrees_with_the_reference_on_every_size() {
    for height in 2..=100 {
        for width in 2..=100 {
            // An unoptimised build takes a sample that still has every height and every width.
            let sampled = height + width < 24 || (height + 2 * width) % 29 == 10;
            if cfg!(debug_assertions) && !sampled {
                continue;
            }
            let mut g = Gen::new((height * 1000 + width) as u64);
            let input = shooter_generator::hanging_field(&mut g, height, width);
            let found = transcript(input.as_bytes(), shooter::SOLVE);
            assert_eq!(found, shooter_reference::answers(&input), "{input}");
        }
    }
}

#[test]
fn pop_agrees_with_the_reference_on_every_size() {
    for height in 1..=30 {
        for width in 1..=30 {
            let mut g = Gen::new((height * 1000 + width) as u64);
            let input = pop_generator::game(&mut g, height, width);
            let expected = pop_reference::answers(&input);
            assert_eq!(transcript(input.as_bytes(), pop::SOLVE), expected, "{input}");

            let parse = |text: &str| serde_json::from_str::<Vec<Vec<i32>>>(text).unwrap();
            let (board, clicks) = input.split_once('\n').unwrap();
            assert_eq!(pop::solution(parse(board), parse(clicks)), parse(&expected));
        }
    }
}

/// Many cases in one input, with the reference's answers.
fn batches(cases: u64, max_side: usize) -> [(String, String, Solve); 2] {
    let batch = |make: fn(&mut Gen, usize, usize) -> String| {
        let case = |seed| {
            let mut g = Gen::new(seed);
            let (height, width) = (g.size(2..=max_side), g.size(2..=max_side));
            make(&mut g, height, width)
        };
        (0..cases).map(case).collect::<String>()
    };
    let (fields, games) = (batch(shooter_generator::hanging_field), batch(pop_generator::game));
    [
        (fields.clone(), shooter_reference::answers(&fields), shooter::SOLVE),
        (games.clone(), pop_reference::answers(&games), pop::SOLVE),
    ]
}

#[test]
fn an_input_may_be_cut_at_any_byte() {
    for (input, expected, solve) in batches(4, 5) {
        let input = format!("\u{feff}{input}\x1a");
        for cut in 0..=input.len() {
            let (head, tail) = input.as_bytes().split_at(cut);
            let source = std::io::Read::chain(head, tail);
            assert_eq!(transcript(source, solve), expected, "cut at {cut}");
        }
    }
}

#[test]
fn reads_of_any_size_give_the_same_answers() {
    for (input, expected, solve) in batches(1200, 30) {
        for most in [1, 7, 200, 100_000] {
            let mut g = Gen::new(most as u64);
            let source = Pieces(input.as_bytes(), || g.range(1..=most));
            assert!(transcript(source, solve) == expected, "reads of up to {most}");
        }
    }
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    for (input, expected, solve) in batches(20, 20) {
        for saved in [
            input.replace('\n', "\r\n"),
            input.replace('\n', " \t\n\n"),
            input.replace(' ', "\t").replace(',', " ,\t"),
            format!("\u{feff}\n{input}"),
            format!("{}\x1a\r\n", input.trim_end()),
            input.trim_end().to_string(),
        ] {
            assert_eq!(transcript(saved.as_bytes(), solve), expected);
        }
        for blank in ["", " \n", "\u{feff}", "\x1a"] {
            assert_eq!(transcript(blank.as_bytes(), solve), "");
        }
    }
}

#[test]
fn stored_answers_are_the_references() {
    type Reference = fn(&str) -> String;
    let problems: [(&str, Reference); 2] =
        [("bubble_shooter", shooter_reference::answers), ("bubble_pop", pop_reference::answers)];
    for (problem, reference) in problems {
        let folder = format!("{}/samples/{problem}", env!("CARGO_MANIFEST_DIR"));
        let files = std::fs::read_dir(folder).unwrap().map(|e| e.unwrap().path());
        let answers: Vec<_> = files.filter(|p| p.extension().is_some_and(|e| e == "out")).collect();
        assert!(answers.len() >= 5);
        for answer in answers {
            let input = std::fs::read_to_string(answer.with_extension("in")).unwrap();
            // The references read neither labels nor a BOM.
            let extras = ["\u{feff}", "bubbles =", ", operations =", "bubbles:", "operations:"];
            let plain = extras.iter().fold(input, |text, extra| text.replace(extra, ""));
            assert_eq!(reference(&plain), std::fs::read_to_string(&answer).unwrap(), "{answer:?}");
        }
    }
}
