//! Taking out of a bundle what the site defines itself, which would clash there.

use super::call;
use anyhow::{Context, Result};
use std::ops::Range;
use syn::Item;
use syn::spanned::Spanned;

pub fn without_supplied_types(text: &str, function: &str) -> Result<String> {
    let file = syn::parse_file(text).context("the bundle is not valid Rust")?;
    let mut supplied = call::of(&file, function)?.nodes;
    supplied.extend(function.starts_with("Solution::").then_some("Solution"));
    let mut cuts: Vec<Range<usize>> = Vec::new();
    for item in &file.items {
        match item {
            Item::Struct(own) if supplied.iter().any(|name| own.ident == name) => {
                cuts.push(item.span().byte_range());
            }
            Item::Impl(block) if block.trait_.is_none() => {
                let syn::Type::Path(kind) = &*block.self_ty else { continue };
                if !supplied.iter().any(|name| *name != "Solution" && kind.path.is_ident(name)) {
                    continue;
                }
                let is_new =
                    |i: &&syn::ImplItem| matches!(i, syn::ImplItem::Fn(f) if f.sig.ident == "new");
                if let Some(new) = block.items.iter().find(is_new) {
                    cuts.push(
                        if block.items.len() == 1 { item.span() } else { new.span() }.byte_range(),
                    );
                }
            }
            _ => {}
        }
    }
    let mut text = text.to_string();
    for cut in cuts.into_iter().rev() {
        let blank = text[cut.end..].len() - text[cut.end..].trim_start_matches('\n').len();
        text.replace_range(cut.start..cut.end + blank, "");
    }
    Ok(text)
}
