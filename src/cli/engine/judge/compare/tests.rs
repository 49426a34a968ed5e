use super::*;
use ojkit::generate::Gen;

fn verdict(comparison: Comparison, answer: impl AsRef<[u8]>, output: impl AsRef<[u8]>) -> String {
    let folder = tempfile::tempdir().unwrap();
    let (a, b) = (folder.path().join("a"), folder.path().join("b"));
    std::fs::write(&a, answer).unwrap();
    std::fs::write(&b, output).unwrap();
    match comparison.compare(&a, &b).unwrap() {
        Agreement::Same => "same".into(),
        Agreement::OtherLineBreaks => "other line breaks".into(),
        Agreement::OtherInteger(what) => format!("noted at {what}"),
        Agreement::Different(difference) => difference.summary,
    }
}

fn by(mode: CompareMode) -> Comparison {
    let tolerance =
        (mode == CompareMode::Float).then_some(Tolerance { absolute: 1e-6, relative: 1e-6 });
    Comparison { mode, tolerance, ..Comparison::default() }
}

#[test]
#[rustfmt::skip]
fn each_mode_says_where_and_what() {
    for (mode, answer, output, expected) in [
        (CompareMode::Tokens, "1 2\n", "1  2 \r\n\n", "same"),
        (CompareMode::Tokens, "1 2\n", "1\n2\n", "other line breaks"),
        (CompareMode::Tokens, "a\nb c\n", "a\nb d\n", "line 2, token 2: expected `c`, found `d`"),
        (CompareMode::Tokens, "1\n", "1\n0\n", "line 2, token 1: expected the end of the output, found `0`"),
        (CompareMode::Tokens, "a", "\u{430}", "line 1, token 1: expected `a`, found `\\u{430}`"),
        (CompareMode::Lines, "1 2\n", "1 2 \n\n", "same"),
        (CompareMode::Lines, "1 2\n", "1  2\n", "line 1, token 1: expected the white space \" \" after it, found \"  \""),
        (CompareMode::Exact, "1\n", "1\r\n", "line 1, token 1: expected the white space \"\\n\" after it, found \"\\r\\n\""),
        (CompareMode::Float, "1000 0", "1000.0009 -1e-7", "same"),
        (CompareMode::Float, "0.5 2000000", "0.5 2000001", "noted at line 1, token 2: expected `2000000`, found `2000001`"),
        (CompareMode::Float, "2000000 7", "2e6 7.0000001", "same"),
        (CompareMode::Float, "0.100000 -0.3 3000.0", "0.100001 -0.300001 3000.003", "same"),
        (CompareMode::Float, "0.1", "0.10000100000000001", "line 1, token 1: expected `0.1`, found `0.10000100000000001`"),
        (CompareMode::Float, "1", "nan", "line 1, token 1: expected `1`, found `nan`"),
        (CompareMode::Float, "1e999", "2e999", "line 1, token 1: expected `1e999`, found `2e999`"),
        (CompareMode::Float, "9007199254740993", "9007199254740992", "line 1, token 1: expected `9007199254740993`, found `9007199254740992`"),
        (CompareMode::Json, "[1.0,{\"a\":[10],\"b\":\"é\"}]", "[ 1,\n{\"b\": \"\\u00e9\", \"a\": [1e1]} ]", "same"),
        (CompareMode::Json, "[1]", "[01]", "line 1, token 2: expected `1`, found `01`"),
        (CompareMode::Json, "[\"a b\"]", "[\"a  b\"]", "line 1, token 2: expected `\"a b\"`, found `\"a  b\"`"),
    ] {
        assert_eq!(verdict(by(mode), answer, output), expected);
    }
}

#[test]
fn strict_lines_forgive_only_crlf_and_the_last_newline() {
    let strict = Comparison { strict_lines: true, ..by(CompareMode::Lines) };
    let found =
        ["a\r\nb", "a \nb\n", "a\nb\n\n"].map(|own| verdict(strict, "a\nb\n", own) == "same");
    assert_eq!(found, [true, false, false]);
}

#[test]
fn kattis_compares_long_integers_and_the_edge_as_floats() {
    let kattis = Comparison { kattis_floats: true, ..by(CompareMode::Float) };
    assert!(verdict(kattis, "1000000000000000000", "1000000000000000001").starts_with("noted"));
    assert!(verdict(kattis, "0.100000", "0.100001").starts_with("line 1"));
}

#[test]
fn a_word_longer_than_a_piece_is_still_one_word() {
    let long = "x".repeat(lexer::MAX_PIECE);
    let tokens = |answer: String, output: String| verdict(by(CompareMode::Tokens), answer, output);
    assert_eq!(tokens(format!("{long}y"), format!(" {long}y\n")), "same");
    assert_eq!(tokens(format!("{long}\n"), format!(" {long}")), "same");
    assert!(tokens(format!("{long}y"), format!("{long} y")).starts_with("line 1"));
}

#[test]
fn fuzzed_texts_get_the_verdict_of_a_plain_comparison() {
    let rounds = crate::fuzz_rounds(1500);
    let pieces = [
        "1",
        "23",
        "a",
        "é",
        " ",
        "\n",
        "\n",
        "\r",
        "\t",
        "[",
        "]",
        ",",
        "[[1,2],[3,4]]",
        "{\"k\":",
        "}",
        "\"",
        "\\",
        "#.#\n#.#\n",
        "1 2\n3 4\n",
        "\x1b",
    ];
    for seed in 0..rounds {
        let mut g = Gen::new(seed);
        let len = g.size(0..=120);
        let mut parts = g.vec(len, |g| g.choose(&pieces));
        let answer = parts.concat();
        for _ in 0..g.range(0..=2) {
            let at = g.range(0..=parts.len());
            let end = parts.len().min(at + g.range(0..=1));
            parts.splice(at..end, g.chance(0.7).then(|| g.choose(&pieces)));
        }
        let output = parts.concat();
        let passes = |mode| !verdict(by(mode), &answer, &output).starts_with("line");
        let lines = |text: &str| {
            text.trim_end().split('\n').map(|l| l.trim_end().to_string()).collect::<Vec<_>>()
        };
        let json = |text| serde_json::from_str::<serde_json::Value>(text).ok();
        assert_eq!(passes(CompareMode::Exact), answer == output, "seed {seed}");
        assert_eq!(passes(CompareMode::Lines), lines(&answer) == lines(&output), "seed {seed}");
        assert_eq!(
            passes(CompareMode::Tokens),
            answer.split_whitespace().eq(output.split_whitespace()),
            "seed {seed}"
        );
        let strictly = |mode| {
            let comparison = Comparison { strict_lines: true, ..by(mode) };
            !verdict(comparison, &answer, &output).starts_with("line")
        };
        if !answer.contains('\r') && !output.contains('\r') {
            let words = |text| str::lines(text).map(|line| Vec::from_iter(line.split_whitespace()));
            assert_eq!(
                strictly(CompareMode::Lines),
                answer.lines().eq(output.lines()),
                "seed {seed}"
            );
            assert_eq!(
                strictly(CompareMode::Tokens),
                words(&answer).eq(words(&output)),
                "seed {seed}"
            );
        }
        let same_json = passes(CompareMode::Json);
        assert!(
            json(&answer).is_none() || same_json == (json(&answer) == json(&output)),
            "seed {seed}"
        );
    }
}

#[test]
fn a_long_integer_is_never_rounded() {
    let absolute = Some(Tolerance { absolute: 1e-5, relative: 0.0 });
    let long = "100000000000000000001";
    for (mode, any_order) in [
        (CompareMode::Tokens, 0),
        (CompareMode::Json, 0),
        (CompareMode::Json, 1),
        (CompareMode::Json, 2),
    ] {
        for tolerance in [None, absolute, by(CompareMode::Float).tolerance] {
            for shape in ["[ 1 , # ]", "[[ # ]]", "[{\"k\": # }]"] {
                let comparison = Comparison { mode, any_order, tolerance, ..Default::default() };
                let with = |number| {
                    verdict(comparison, shape.replace('#', long), shape.replace('#', number))
                };
                assert_ne!(with("100000000000000000002"), "same", "{shape}");
                // With a point it is a real number, to which a relative tolerance applies.
                let is_relative = tolerance.is_some_and(|it| it.relative > 0.0);
                assert!(is_relative || with("100000000000000000002.0") != "same", "{shape}");
                assert_eq!(with("100000000000000000001 "), "same", "{shape}");
            }
        }
    }
    let absolute = Comparison { tolerance: absolute, ..by(CompareMode::Tokens) };
    assert!(verdict(absolute, long, "1e20").starts_with("line 1"));
    assert_eq!(verdict(absolute, long, format!("{long}.000001")), "same");
    assert_eq!(verdict(by(CompareMode::Float), long, "100000000000000000002.5"), "same");
}

#[test]
#[rustfmt::skip]
fn elements_in_any_order_find_their_partners() {
    let exact = Comparison { any_order: 1, ..by(CompareMode::Json) };
    let near = Comparison { tolerance: by(CompareMode::Float).tolerance, ..exact };
    for (comparison, answer, output, expected) in [
        (exact, "[-100000000000000000001,-100000000000000000002,1e999]", "[1e999,-100000000000000000002,-100000000000000000001]", "same"),
        (exact, "[100000000000000000001,5]", "[5,100000000000000000002]", "in any order, the output lacks `100000000000000000001`"),
        (exact, "[0.10000000000000000001]", "[0.1]", "in any order, the output has an extra `0.1`"),
        (exact, "[{\"a\":10},{\"a\":9},0]", "[-0,{\"a\":9.0},{\"a\":1e1}]", "same"),
        (Comparison { ignore_case: true, ..exact }, "[\"a\",\"B\"]", "[\"b\",\"A\"]", "same"),
        (near, "[[1.0,5],[1.0000001,3]]", "[[1.0,3],[1.0000001,5]]", "same"),
        (near, "[2000000,1]", "[1,2000001]", "noted at in any order, the output lacks `2000000`"),
    ] {
        assert_eq!(verdict(comparison, answer, output), expected);
    }
}

#[test]
fn an_answer_too_large_to_sort_gets_no_verdict() {
    let folder = tempfile::tempdir().unwrap();
    let [answer, output] = ["1,2", "2,1"].map(|start| {
        let path = folder.path().join(start);
        std::fs::write(&path, format!("[{start},\"{}\"]", "x".repeat(16 << 20))).unwrap();
        path
    });
    let comparison = Comparison { any_order: 1, ..by(CompareMode::Json) };
    assert!(comparison.compare(&answer, &output).is_err());
}
