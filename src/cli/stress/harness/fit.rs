//! Whether a Rust program can be called many times in one process, as far as its text tells.

use proc_macro2::{TokenStream, TokenTree};

/// A static made of these types cannot change.
const PLAIN_TYPES: [&str; 17] = [
    "bool", "char", "str", "u8", "u16", "u32", "u64", "u128", "usize", "i8", "i16", "i32", "i64",
    "i128", "isize", "f32", "f64",
];

const READING_MACROS: [&str; 3] = ["input", "input_interactive", "read_value"];

/// Why it cannot, as the end of a sentence about it.
pub fn obstacle(text: &str) -> Option<&'static str> {
    let mut tokens = Vec::new();
    flatten(text.parse().ok()?, &mut tokens);
    let tokens: Vec<&str> = tokens.iter().map(String::as_str).collect();
    let has_proconios_input = tokens.split(|&token| token == ";").any(names_proconios_input);
    for at in 0..tokens.len() {
        match &tokens[at..] {
            ["static", rest @ ..] if !tokens[..at].ends_with(&["'"]) && can_change(rest) => {
                return Some("has a static that can change");
            }
            ["mod", _, ";", ..] | ["include", "!", ..] => return Some("has code in other files"),
            ["from_raw_fd" | "from_raw_handle" | "mmap", ..] => {
                return Some("takes over its stdin or stdout");
            }
            [name, "!", "(", first, ..]
                if has_proconios_input && READING_MACROS.contains(name) && *first != "from" =>
            {
                return Some("reads through proconio's own stdin, which cannot start afresh");
            }
            _ => {}
        }
    }
    None
}

fn names_proconios_input(statement: &[&str]) -> bool {
    let Some(at) = statement.iter().position(|&token| token == "proconio") else { return false };
    statement[at + 1..] == [":", ":", "*"]
        || statement[at..].iter().any(|token| READING_MACROS.contains(token))
}

/// Every kind of bracket becomes a round one.
fn flatten(stream: TokenStream, tokens: &mut Vec<String>) {
    for tree in stream {
        if let TokenTree::Group(group) = tree {
            tokens.push("(".into());
            flatten(group.stream(), tokens);
            tokens.push(")".into());
        } else {
            tokens.push(tree.to_string());
        }
    }
}

/// `declaration` starts after the word `static`.
fn can_change(declaration: &[&str]) -> bool {
    let [_name, ":", rest @ ..] = declaration else { return true };
    let mut in_length = false;
    for &token in rest.iter().take_while(|&&token| token != "=") {
        in_length = token == ";" || (in_length && token != ")");
        let is_name = token.starts_with(|c: char| c.is_alphabetic() || c == '_');
        if is_name && !in_length && token != "static" && !PLAIN_TYPES.contains(&token) {
            return true;
        }
    }
    false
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
