//! Taking out of a bundle what the site defines itself, which would clash there.

use super::call::{self, Call};
use anyhow::{Context, Result};
use std::ops::Range;
use syn::spanned::Spanned;
use syn::{Item, ItemEnum, ItemStruct};

pub fn without_supplied_types(text: &str, function: &str) -> Result<String> {
    let file = syn::parse_file(text).context("the bundle is not valid Rust")?;
    let Call { nodes: mut supplied, is_of_solution, .. } = call::of(&file, function)?;
    supplied.extend(is_of_solution.then_some("Solution"));
    let mut cuts: Vec<Range<usize>> = Vec::new();
    for item in &file.items {
        match item {
            Item::Struct(ItemStruct { ident, .. }) | Item::Enum(ItemEnum { ident, .. })
                if supplied.iter().any(|name| ident == name) =>
            {
                cuts.push(item.span().byte_range());
            }
            Item::Impl(block) if block.trait_.is_none() => {
                let syn::Type::Path(kind) = &*block.self_ty else { continue };
                if !supplied.iter().any(|name| name.ends_with("Node") && kind.path.is_ident(name)) {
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
