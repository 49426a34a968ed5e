//! A `main` for a judge that calls a function: it reads the arguments from a sample as JSON,
//! and prints what the function returns.

use anyhow::{Context, Result};

const JSON: &str = include_str!("../../templates/caller_json.rs");

pub fn main_for(bundle: &str, function: &str) -> Result<String> {
    let file = syn::parse_file(bundle).context("the bundle is not valid Rust")?;
    let signature = file.items.iter().find_map(|item| match item {
        syn::Item::Fn(found) if found.sig.ident == function => Some(&found.sig),
        _ => None,
    });
    let count =
        signature.with_context(|| format!("the bundle has no `fn {function}`"))?.inputs.len();
    let arguments = "rest.argument(), ".repeat(count);
    Ok(format!(
        "\n#[allow(warnings)]\nmod ojkit_caller {{\n{JSON}}}\nfn main() {{\n    ojkit_caller::serve(|rest| {function}({arguments}));\n}}\n"
    ))
}
