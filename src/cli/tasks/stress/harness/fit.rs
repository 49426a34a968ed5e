//! Whether a Rust program can be called many times in one process, as far as its text tells.

use crate::rust::syntax::token::{self, Token};

/// A static made of these types cannot change.
const PLAIN_TYPES: [&str; 17] = [
    "bool", "char", "str", "u8", "u16", "u32", "u64", "u128", "usize", "i8", "i16", "i32", "i64",
    "i128", "isize", "f32", "f64",
];

const READING_MACROS: [&str; 3] = ["input", "input_interactive", "read_value"];

/// Why it cannot, as the end of a sentence about it.
pub fn obstacle(text: &str) -> Option<&'static str> {
    let tokens = token::read(text)?;
    let mut has_proconios_input = false;
    token::walk(&tokens, &mut |list, at| has_proconios_input |= names_proconios_input(&list[at..]));
    let mut found = None;
    token::walk(&tokens, &mut |list, at| {
        found = found.or_else(|| obstacle_at_start(&list[at..], has_proconios_input));
    });
    found
}

fn obstacle_at_start(tokens: &[Token], has_proconios_input: bool) -> Option<&'static str> {
    let (word, rest) = (tokens[0].word()?, &tokens[1..]);
    let is_macro = token::is_macro_call(tokens, 0);
    if word == "static" && can_change(rest) {
        return Some("has a static that can change");
    }
    let is_module_file = word == "mod" && rest.get(1).is_some_and(|next| next.is_punct(';'));
    if is_module_file || (word == "include" && is_macro) {
        return Some("has code in other files");
    }
    if ["from_raw_fd", "from_raw_handle", "mmap"].contains(&word) {
        return Some("takes over its stdin or stdout");
    }
    let reads = is_macro && READING_MACROS.contains(&word);
    if reads && has_proconios_input && !rest[1].children().first().is_some_and(|it| it.is("from")) {
        return Some("reads through proconio's own stdin, which cannot start afresh");
    }
    None
}

fn names_proconios_input(tokens: &[Token]) -> bool {
    if !tokens[0].is("proconio") {
        return false;
    }
    let statement = tokens.split(|token| token.is_punct(';')).next().unwrap_or(tokens);
    matches!(statement, [_, _, glob] if glob.is_punct('*'))
        || token::words(statement).iter().any(|word| READING_MACROS.contains(word))
}

/// `declaration` starts after the word `static`.
fn can_change(declaration: &[Token]) -> bool {
    match declaration.split(|token| token.is_punct('=')).next() {
        Some([_name, colon, kind @ ..]) if colon.is_punct(':') => !is_plain(kind),
        _ => true,
    }
}

fn is_plain(kind: &[Token]) -> bool {
    // An array's length follows its `;`.
    kind.iter().take_while(|token| !token.is_punct(';')).all(|token| match token.word() {
        Some(word) => word == "'static" || PLAIN_TYPES.contains(&word),
        None => is_plain(token.children()),
    })
}

#[cfg(test)]
mod tests {
    use super::obstacle;

    #[test]
    fn state_that_outlives_a_call_is_an_obstacle() {
        for text in [
            "static mut SEEN: [bool; 9] = [false; 9];",
            "fn f() { static CALLS: AtomicU32 = AtomicU32::new(0); }",
            "static TABLE: [([u8; N], Mutex<u8>); 2] = make();",
            "thread_local!(static MEMO: RefCell<Vec<u8>> = RefCell::default());",
            "lazy_static! { static ref ALL: u8 = 1; }",
            "mod helpers;",
            "use proconio::input; fn main() { input! { n: usize } }",
            "use ojkit::prelude::println; use proconio::*; fn main() { input!(n: u8); }",
            "fn main() { unsafe { File::from_raw_fd(1) }; }",
        ] {
            assert!(obstacle(text).is_some(), "{text}");
        }
    }

    #[test]
    fn constants_and_our_own_readers_are_none() {
        for text in [
            "static STEPS: [(i32, i32); COUNT] = steps(); static NAME: &'static str = \"static mut\";",
            "fn name() -> &'static Thing { todo!() } // static mut X",
            "mod inner { pub fn f() {} }",
            "use proconio::input; fn f(r: &mut Reader) { input! { from &mut *r, n: usize } }",
            "use ojkit::prelude::input; use proconio::marker::Chars; fn f() { input!(s: Chars); }",
        ] {
            assert_eq!(obstacle(text), None, "{text}");
        }
    }
}
