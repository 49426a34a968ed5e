use crate::*;
use ojkit::generate::Gen;

#[test]
#[rustfmt::skip]
fn lines_follow_values_as_a_statement_means_them() {
    let solve: Solve = |input, out| {
        let count: usize = input.int();
        for _ in 0..count {
            write!(out, "[{}]", input.line());
        }
    };
    for (text, expected) in [
        ("2\nto be\n or not \n", "[to be][ or not ]"),
        ("\u{feff}2 \r\nto be\r\n\r\n", "[to be][]"),
        ("2 \trest of it\nlast\x1a", "[rest of it][last]"),
        ("2\none\n", "[one]line 2: expected a line, found the end of the input"),
    ] {
        assert_eq!(transcript(text.as_bytes(), solve), expected);
        assert_eq!(transcript(Pieces(text.as_bytes(), || 1), solve), expected);
    }
    assert_eq!(transcript(&b"1\n\xff"[..], solve), "line 2: expected UTF-8 text, found `\\xff`");
    let endless = std::io::Read::chain(&b"1\n"[..], std::io::repeat(b' '));
    assert_eq!(transcript(endless, solve), "line 2: expected a token or line of at most 16 MiB, found a longer one");
}

#[test]
fn reading_lines_until_the_end_agrees_with_std() {
    let solve: Solve = |input, out| {
        while !input.at_end() && !input.at_end() {
            let line = input.line();
            if line.contains('!') {
                input.fail("no", "!");
            }
            out.text(line).text("|");
        }
    };
    for seed in 0..fuzz_rounds(3000) {
        let mut g = Gen::new(seed);
        let len = g.range(0..=30);
        let text = g.string(len, "\n\n\n\n    \taabbé!").replace('\n', g.choose(&["\n", "\r\n"]));
        let mut expected = String::new();
        for (i, line) in text.lines().take(text.trim_end().lines().count()).enumerate() {
            if line.contains('!') {
                expected += &format!("line {}: expected no, found !", i + 1);
                break;
            }
            expected += &format!("{line}|");
        }
        let pieces = Pieces(text.as_bytes(), || g.range(1..=9));
        assert_eq!(transcript(pieces, solve), expected, "{text:?}");
    }
}

#[test]
fn characters_are_whole_across_reads() {
    let solve: Solve = |input, out| loop {
        out.print(input.char());
    };
    let expected = "aé語🦀line 2: expected a character, found the end of the input";
    assert_eq!(transcript(Pieces("aé\n語 🦀\n".as_bytes(), || 1), solve), expected);
    assert_eq!(
        transcript(&b"a\xe8\xaa"[..], solve),
        "aline 1: expected UTF-8 text, found `\\xe8\\xaa`"
    );
}
