//! What proconio's two procedural macros expand to, for judges that lack the crate.

use super::emit::edits::Edits;
use crate::bundle::crates::Fate;
use crate::bundle::syntax::token::{self, Attribute, Token};
use crate::bundle::tree::{NodeId, NodeKind, Tree};

const READABLE: &str = "crate::proconio::source::Readable";

/// The buffer flushes itself when the function returns.
const FASTOUT: &str = "
    // #[fastout], written out
    #[allow(unused_mut, unused_variables)]
    let mut fastout_buffer = ::std::io::BufWriter::new(::std::io::stdout().lock());
    #[allow(unused_macros)]
    macro_rules! print { ($($text:tt)*) => { ::std::io::Write::write_fmt(&mut fastout_buffer, ::std::format_args!($($text)*)).unwrap() } }
    #[allow(unused_macros)]
    macro_rules! println { () => { print!(\"\\n\") }; ($($text:tt)*) => {{ print!($($text)*); print!(\"\\n\") }} }
";

fn is_bundled(tree: &Tree) -> bool {
    tree.crates.iter().any(|krate| krate.name == "proconio" && matches!(krate.fate, Fate::Bundled))
}

fn is_expanded(name: &str) -> bool {
    name == "fastout" || name == "derive_readable"
}

/// An import of one of the attributes, which the bundle does not have.
pub fn is_expanded_import(tree: &Tree, node: NodeId) -> bool {
    matches!(&tree.nodes[node].kind, NodeKind::Import { import, .. } if import.path.last().is_some_and(|name| is_expanded(name)))
        && is_bundled(tree)
}

/// The paths that the expansion of an attribute with this name uses.
pub fn paths_needed_by(name: &str) -> Vec<[String; 3]> {
    let traits = ["Readable", "Source"].into_iter().filter(|_| name == "derive_readable");
    traits.map(|last| ["proconio", "source", last].map(String::from)).collect()
}

/// Does to `item` what the attribute would, if it is one of the two.
pub fn expand(tree: &Tree, attribute: &Attribute, item: &[Token], edits: &mut Edits) -> bool {
    let Some(written) = attribute.content.last().and_then(Token::word) else {
        return false;
    };
    let renamed =
        tree.nodes.iter().filter(|node| node.name == written).find_map(|node| match &node.kind {
            NodeKind::Import { import, .. } => import.path.last().map(String::as_str),
            _ => None,
        });
    match renamed.unwrap_or(written) {
        name if !is_expanded(name) || !is_bundled(tree) => false,
        "fastout" => {
            let body = item.iter().find(|token| token.inside('{').is_some());
            body.map(|body| edits.replace(body.at.start + 1..body.at.start + 1, FASTOUT)).is_some()
        }
        _ => derive_readable(item, edits).is_some(),
    }
}

fn derive_readable(item: &[Token], edits: &mut Edits) -> Option<()> {
    let start = item.iter().position(|token| token.is("struct"))?;
    let end = start
        + item[start..]
            .iter()
            .position(|token| token.is_mark(';') || token.inside('{').is_some())?;
    let at = token::span(&item[start..=end]);
    let parsed: syn::ItemStruct = syn::parse_str(&edits.source.text[at.clone()]).ok()?;
    let mut reads = String::new();
    for (field, member) in parsed.fields.iter().zip(parsed.fields.members()) {
        let inner = syn::spanned::Spanned::span(&field.ty).byte_range();
        let kind = at.start + inner.start..at.start + inner.end;
        edits.replace(kind.start..kind.start, "<");
        edits.replace(kind.end..kind.end, format!(" as {READABLE}>::Output"));
        reads += &format!(
            "{}: <{} as {READABLE}>::read(source), ",
            quote::quote!(#member),
            &edits.source.text[kind]
        );
    }
    let name = parsed.ident;
    let code = format!(
        "\n\nimpl {READABLE} for {name} {{\n    type Output = Self;\n    #[allow(unused_variables)]\n    \
         fn read<R: ::std::io::BufRead, S: crate::proconio::source::Source<R>>(source: &mut S) -> Self {{\n        Self {{ {reads}}}\n    }}\n}}"
    );
    edits.replace(at.end..at.end, code);
    Some(())
}
