//! Function problems: the program around a solution that a site would call as a function. It reads
//! each case's JSON arguments and prints the result as JSON.

mod call;
mod class;
mod supplied_types;
#[cfg(test)]
mod tests;

pub use call::NODES;
pub use supplied_types::without_supplied_types;

use crate::os::files;
use crate::rust::syntax::source::without_site_marks;
use anyhow::{Context, Result};
use std::path::Path;
use syn::Item;
use syn::spanned::Spanned;

const RUNTIME: &str = include_str!("../../assets/function/runtime.rs");
const NODE_RUNTIMES: [(&str, &str); 3] = [
    ("NestedInteger", include_str!("../../assets/function/runtime_nested.rs")),
    ("ListNode", include_str!("../../assets/function/runtime_list.rs")),
    ("TreeNode", include_str!("../../assets/function/runtime_tree.rs")),
];
const SUPPLIED_TYPES: &str = include_str!("../../../kit/leetcode.rs");

/// Such a site shows what a solution prints, and does not judge it. All on one line, so that the
/// solution's lines keep their numbers.
const PRINTS_GO_TO_STDERR: &str = "#[allow(unused_macros)] macro_rules! print { ($($t:tt)*) => { ::std::eprint!($($t)*) } } \
    #[allow(unused_macros)] macro_rules! println { ($($t:tt)*) => { ::std::eprintln!($($t)*) } } ";

/// A program that calls `function` of the solution `text`, which is in the file `source`.
pub fn program(source: &Path, text: &str, function: &str) -> Result<String> {
    let included = format!("include!({:?});", source.to_string_lossy());
    // The solution may have a `main` of its own, so ours is known to the linker alone.
    let start = format!("#![no_main] #![allow(dead_code)] {PRINTS_GO_TO_STDERR}");
    let mended = without_site_marks(text);
    let (is_mended, text) = (mended != text, &mended);
    Ok(match syn::parse_file(text) {
        // The compiler says best what is wrong.
        Err(_) if is_mended => format!("{start}{text}"),
        Err(_) => format!("{start}{included}"),
        Ok(file) => {
            let caller = caller(&file, function).with_context(|| files::shown(source))?;
            let solution = match end_of_attributes(&file) {
                0 if !is_mended => format!("{start}{included}"),
                // `include!` cannot take a file with `#![..]` or `//!`.
                at => format!("{}{start}{}", &text[..at], &text[at..]),
            };
            let main = "#[unsafe(export_name = \"main\")]\nextern \"C\" fn ojkit_start() -> i32 {\n    \
                if ::std::panic::catch_unwind(ojkit_main).is_ok() { 0 } else { 101 }\n}\n";
            format!("{solution}\n{caller}{main}")
        }
    })
}

/// What the site makes of the submitted `text`: a whole program, for the proof.
pub fn as_the_site_would(text: &str, function: &str) -> Result<String> {
    Ok(with_caller(text, function)? + "fn main() {\n    ojkit_main();\n}\n")
}

/// `text`, which may have a `main`, with an `ojkit_main` that calls `function`.
pub fn with_caller(text: &str, function: &str) -> Result<String> {
    let text = &without_site_marks(text);
    let file = syn::parse_file(text).context("the bundle is not valid Rust")?;
    let (head, rest) = text.split_at(end_of_attributes(&file));
    let caller = caller(&file, function)?;
    Ok(format!("{head}{PRINTS_GO_TO_STDERR}{rest}\n{caller}"))
}

/// Where the first item may stand.
fn end_of_attributes(file: &syn::File) -> usize {
    let Some(last) = file.attrs.last() else { return 0 };
    file.items.first().map_or(last.span().byte_range().end, |item| item.span().byte_range().start)
}

/// `fn ojkit_main`, and all that it needs.
fn caller(file: &syn::File, function: &str) -> Result<String> {
    let call = call::of(file, function)?;
    let module =
        |name: &str, text: &str| format!("#[allow(warnings)]\nmod ojkit_{name} {{\n{text}}}\n");
    let mut code = module("runtime", RUNTIME);
    for (node, runtime) in NODE_RUNTIMES {
        if call.nodes.contains(&node) {
            code += &module(node, runtime);
        }
    }
    let is_our_line = |item: &Item| matches!(item, Item::Macro(m) if m.mac.path.segments.last().is_some_and(|s| s.ident == "leetcode"));
    if !file.items.iter().any(is_our_line) {
        code += &(module("site", SUPPLIED_TYPES) + "leetcode!(types);\n");
    }
    let body = call.code;
    Ok(format!(
        "{code}#[allow(warnings)]\nfn ojkit_main() {{\n    ojkit_runtime::serve(|arguments| {{\n{body}\n    }});\n}}\n"
    ))
}
