use super::find;

const MAIN: &str = "use ojkit::prelude::{input, print, println}; fn main() { ojkit::main(solve) }";
const RUN: &str = "use ojkit::*; use proconio::input; fn main() { run(solve) }";

#[test]
#[rustfmt::skip]
fn each_mix_is_named_with_its_line_and_its_cure() {
    for (head, body, cure) in [
        (RUN, "fn solve(input: I, out: O) {\n input! { n: u8 } }", "from &mut *input"),
        (RUN, "fn solve(input: I, out: O) {\n input! { from: u8, to: u8 } }", "from &mut *input"),
        (RUN, "fn solve(_: I, out: O) {\n println!() }", "use ojkit::prelude::{print, println}"),
        (RUN, "fn solve(input: I, out: O) {\n prelude::read_line(); }", "ojkit::main"),
        (RUN, "fn solve(input: I, out: O) {\n ::std::io::stdin().lines(); }", "input.line()"),
        ("", "fn main() { ojkit::run(|_, out| {\n print!(\"a\") }) }", "prelude::{print, println}"),
        ("fn main() { a(); ojkit::run(|_, out| a()) }", "fn a() {\n print!(\"a\") }", "prelude::{print"),
        (MAIN, "use std::io::{self, Read}; fn solve() { input! { n: u8 }\n io::stdin(); }", "read_line()"),
        (MAIN, "use std::io::*; fn solve() { input! { n: u8 }\n for _ in 0..stdin().count() {} }", "read_line()"),
        (MAIN, "use proconio::read_value as get; fn solve() { input! { n: u8 }\n get!(u8); }", "ojkit::prelude"),
        (MAIN, "fn solve() { input! { n: u8 }\n while !proconio::is_stdin_empty() {} }", "is_stdin_empty"),
        (MAIN, "fn solve() { println!() } mod other {\n fn show() { println!() } }", "this module"),
        (MAIN, "fn solve() { println!() } macro_rules! m { () => {\n std::print!(\"\") } }", "this module"),
        ("use ojkit::prelude::println;", "fn solve() { println!();\n print!(\"a\") }", "{print, println}"),
        (MAIN, "use proconio::fastout;\n#[fastout] fn solve() { println!() }", "remove it"),
        (MAIN, "fn solve() { println!();\n let mut o = std::io::stdout(); writeln!(o); }", "buffered too"),
    ] {
        let found = find(&[&format!("{head}\n{body}")]);
        assert!(matches!(&found[..], [one] if one.line == 3 && one.message.contains(cure)), "{body}: {found:?}");
    }
}

#[test]
#[rustfmt::skip]
fn what_works_in_order_gets_no_warning() {
    for (head, body) in [
        (MAIN, "fn solve() { input! { n: u8 } println!(); eprintln!(); /* stdin() */ \"std::println!()\"; }"),
        (MAIN, "fn solve() { std::io::stdin().lines(); proconio::input! { n: u8 } println!() }"),
        (MAIN, "use std::io::stdout; fn solve() { println!(); stdout().flush(); stdout().lock().flush(); }"),
        (MAIN, "fn solve() { let mut o = std::io::stdout(); loop { println!(); o.flush(); } }"),
        (MAIN, "fn solve() { input! { n: u8 } proconio::input! { from text, m: u8 } child.stdin() }"),
        (MAIN, "fn solve() { println!() } mod other { use super::println; fn show() { println!() } }"),
        (MAIN, "fn solve() { println!() } #[cfg(test)] mod tests { fn show() { println!() } }"),
        (RUN, "fn solve(input: I, out: O) { input! { from &mut *input, n: u8 } prelude::println!() }"),
        (RUN, "fn solve(_input: I, out: O) { input! { n: u8 } }"),
        (RUN, "fn solve(input: I, _: O) { println!() }"),
        ("", "fn main() { println!(); ojkit::run(|input, out| {}); println!() }"),
        ("fn intro() { println!() }", "fn main() { intro(); ojkit::run(|input, out| {}) }"),
        ("use ojkit::Grid;", "#[proconio::fastout] fn main() { proconio::input! { n: u8 } println!() }"),
        (MAIN, "fn unclosed() { std::println!("),
    ] {
        assert_eq!(find(&[&format!("{head}\n{body}")]), [], "{body}");
    }
}
