//! proconio's two procedural macros, written out for judges that lack the crate. This happens to a
//! file's text before anything else reads it, and keeps every line at its number.

use super::graph::{Crate, Provision};
use crate::rust::syntax::attribute::Attribute;
use crate::rust::syntax::items::{self, ItemKind};
use crate::rust::syntax::token::{self, Bytes, Token};
use crate::rust::syntax::{imports, source};
use anyhow::Result;
use std::collections::HashMap;
use std::path::Path;
use syn::spanned::Spanned;

const ATTRIBUTES: [&str; 2] = ["fastout", "derive_readable"];
const READABLE: &str = "proconio::source::Readable";

/// The buffer flushes itself when the function returns.
const FASTOUT: &str = " /* #[fastout], written out: */ #[allow(unused_mut, unused_variables)] \
    let mut fastout_buffer = ::std::io::BufWriter::new(::std::io::stdout().lock()); \
    #[allow(unused_macros)] macro_rules! print { ($($text:tt)*) => { \
    ::std::io::Write::write_fmt(&mut fastout_buffer, ::std::format_args!($($text)*)).unwrap() } } \
    #[allow(unused_macros)] macro_rules! println { () => { print!(\"\\n\") }; \
    ($($text:tt)*) => {{ print!($($text)*); print!(\"\\n\") }} }";

type Change = (Bytes, String);

pub fn write_out_attributes(mut text: String, path: &Path, crates: &[Crate]) -> Result<String> {
    let is_bundled =
        crates.iter().any(|c| c.package == "proconio" && c.provision == Provision::Bundled);
    if !is_bundled || !ATTRIBUTES.iter().chain(&["proconio_derive"]).any(|name| text.contains(name))
    {
        return Ok(text);
    }
    let tokens = token::convert(source::lex(&text, path)?);
    let mut names: HashMap<String, String> =
        ATTRIBUTES.map(|name| (name.into(), name.into())).into();
    let mut changes: Vec<Change> = Vec::new();
    token::walk(&tokens, &mut |list, i| {
        for import in imports::at_start(&list[i..]).map_or(Vec::new(), |(all, _)| all) {
            let last = import.path.last().cloned().unwrap_or_default();
            let is_attribute =
                ATTRIBUTES.contains(&&*last) && !["self", "super"].contains(&&*import.path[0]);
            if is_attribute || last == "proconio_derive" {
                // An empty list imports nothing, and the bundle drops it.
                changes.push((import.at, "{}".into()));
                names.insert(import.name, last);
            }
        }
    });
    token::walk(&tokens, &mut |list, i| {
        let Some(attribute) = Attribute::first_of(&list[i..]) else { return };
        let (mut path, _) = imports::path_at_start(attribute.content);
        let item = items::first(&list[i..]);
        let written_out = match path.pop().and_then(|name| names.get(&name)).map(String::as_str) {
            Some("fastout") => fastout(item.rest),
            Some("derive_readable") if item.kind == ItemKind::Struct => {
                derive_readable(item.rest, &text)
            }
            _ => None,
        };
        if let Some(written_out) = written_out {
            changes.push((attribute.at, String::new()));
            changes.extend(written_out);
        }
    });
    changes.sort_by_key(|(at, _)| at.start);
    for (at, new) in changes.into_iter().rev() {
        text.replace_range(at, &new);
    }
    Ok(text)
}

fn fastout(function: &[Token]) -> Option<Vec<Change>> {
    let start = function.last().filter(|body| body.inside('{').is_some())?.at.start + 1;
    Some(vec![(start..start, FASTOUT.into())])
}

/// `definition` is what follows the word `struct`.
fn derive_readable(definition: &[Token], text: &str) -> Option<Vec<Change>> {
    const KEYWORD: &str = "struct ";
    let at = token::span(definition);
    let parsed: syn::ItemStruct =
        syn::parse_str(&format!("{KEYWORD}{}", &text[at.clone()])).ok()?;
    let (mut changes, mut reads) = (Vec::new(), String::new());
    for (field, member) in parsed.fields.iter().zip(parsed.fields.members()) {
        let inner = field.ty.span().byte_range();
        let kind = at.start + inner.start - KEYWORD.len()..at.start + inner.end - KEYWORD.len();
        let readable = format!("<{} as {READABLE}>", &text[kind.clone()]);
        reads += &format!("{}: {readable}::read(source), ", quote::quote!(#member));
        changes.push((kind, format!("{readable}::Output")));
    }
    let code = format!(
        " impl {READABLE} for {} {{ type Output = Self; #[allow(unused_variables)] \
         fn read<R: ::std::io::BufRead, S: proconio::source::Source<R>>(source: &mut S) -> Self {{ Self {{ {reads}}} }} }}",
        parsed.ident
    );
    changes.push((at.end..at.end, code));
    Some(changes)
}
