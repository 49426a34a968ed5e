//! `cfg_if!` and `cfg_select!` around items, written out as `#[cfg]` on each item. That lets the
//! later steps see the `mod` files and the features inside.

use super::attribute::Attribute;
use super::token::{self, Bytes, Token};
use syn::spanned::Spanned;
use syn::visit::Visit;

/// One branch. The last may have no predicate.
type Arm<'a> = (Option<&'a [Token]>, &'a Token);

/// `text` with its first such call written out, on the same lines; `None` if it has none.
pub fn expand_one(text: &str, file: &syn::File, tokens: &[Token]) -> Option<String> {
    let mut calls = Calls::default();
    calls.visit_file(file);
    calls.0.into_iter().find_map(|at| {
        let (list, own) = token::locate(tokens, &at);
        let call = &list[own];
        let bang = call.iter().position(|token| token.is_punct('!'))?;
        let outer = Attribute::leading(call).filter(|attribute| attribute.name() == "cfg");
        let shared: String =
            outer.map(|cfg| format!("#[{}] ", token::render(cfg.content))).collect();
        let items = write_out(text, &at, &arms(call.get(bang + 1)?.children())?, &shared)?;
        Some([&text[..at.start], &items, &text[at.end..]].concat())
    })
}

#[derive(Default)]
struct Calls(Vec<Bytes>);

impl Visit<'_> for Calls {
    fn visit_item_macro(&mut self, call: &syn::ItemMacro) {
        let name = call.mac.path.segments.last().map(|segment| segment.ident.to_string());
        if matches!(name.as_deref(), Some("cfg_if" | "cfg_select")) {
            self.0.push(call.span().byte_range());
        }
    }
}

fn arms(body: &[Token]) -> Option<Vec<Arm<'_>>> {
    let parts = body.split_inclusive(|token| token.inside('{').is_some());
    let mut arms = Vec::new();
    for mut part in parts {
        if part[0].is_punct(',') || part[0].is("else") {
            part = &part[1..];
        }
        arms.push(match part {
            [] => continue,
            [block] => (None, block),
            [word, _, attribute, block] if word.is("if") => {
                (Some(attribute.children().get(1)?.children()), block)
            }
            [predicate @ .., _, arrow, block] if arrow.is_punct('>') => {
                (Some(predicate).filter(|all| !matches!(all, [only] if only.is("_"))), block)
            }
            _ => return None,
        });
    }
    Some(arms)
}

fn write_out(text: &str, call: &Bytes, arms: &[Arm], shared: &str) -> Option<String> {
    let line_breaks = |gap: &str| "\n".repeat(gap.matches('\n').count());
    let (mut written, mut done, mut earlier) = (String::new(), call.start, Vec::new());
    for &(predicate, block) in arms {
        block.inside('{')?;
        let own = predicate.map(token::render);
        let own = own.as_deref().map(|own| own.trim_end_matches([',', ' ']));
        let condition = format!("all(not(any({})), {})", earlier.join(", "), own.unwrap_or(""));
        earlier.extend(own.map(String::from));
        let start = block.at.start + 1;
        for item in syn::parse_str::<syn::File>(&text[start..block.at.end - 1]).ok()?.items {
            let at = item.span().byte_range();
            written += &line_breaks(&text[done..start + at.start]);
            written += &format!("{shared}#[cfg({condition})] {} ", &text[start..][at.clone()]);
            done = start + at.end;
        }
    }
    Some(written + &line_breaks(&text[done..call.end]))
}
