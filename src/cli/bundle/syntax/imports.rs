//! `use` trees, flattened.

use super::token::{self, Bytes, Token};

/// The first segment of a path that starts with `::`.
pub const EXTERN_ROOT: &str = "::";

#[derive(Clone, Default)]
pub struct Import {
    pub path: Vec<String>,
    /// The name that it binds; `*` for a glob.
    pub name: String,
    /// The entries of `{}` lists that hold it, outermost first.
    pub entries: Vec<Bytes>,
}

/// `tree` is what stands between `use` and `;`.
pub fn flatten(tree: &[Token]) -> Vec<Import> {
    let mut all = Vec::new();
    collect(tree, Import::default(), &mut all);
    all
}

fn collect(tree: &[Token], mut import: Import, all: &mut Vec<Import>) {
    for (i, token) in tree.iter().enumerate() {
        match token.word() {
            Some("as") => {
                import.name = tree.get(i + 1).and_then(Token::word).unwrap_or("_").into();
                break;
            }
            Some("self") if !import.path.is_empty() => {}
            Some(word) => {
                import.path.push(word.into());
                import.name = word.into();
            }
            None if token.is_separator() && import.path.is_empty() => {
                import.path.push(EXTERN_ROOT.into())
            }
            None if token.is_separator() => {}
            // `use a::$name` in a macro may import anything from `a`.
            None if token.is_mark('*') || token.is_mark('$') => {
                import.name = "*".into();
                break;
            }
            None => {
                for entry in token
                    .children()
                    .split(|token| token.is_mark(','))
                    .filter(|entry| !entry.is_empty())
                {
                    let mut inner = import.clone();
                    inner.entries.push(token::span(entry));
                    collect(entry, inner, all);
                }
                return;
            }
        }
    }
    all.extend((!import.path.is_empty()).then_some(import));
}

/// The tree of the `use` declaration that `tokens` starts with. `use<T>` is a bound.
pub fn tree_at(tokens: &[Token]) -> Option<&[Token]> {
    let (first, rest) = tokens.split_first()?;
    if !first.is("use") || rest.first()?.is_mark('<') {
        return None;
    }
    rest.split(|token| token.is_mark(';')).next()
}

/// Whether the `::` at `tokens[i]` opens a path, rather than continuing one.
pub fn opens_path(tokens: &[Token], i: usize) -> bool {
    const BEFORE_PATHS: &str =
        "as break const dyn else for if impl in let match move mut pub ref return use where while";
    let Some(before) = i.checked_sub(1).map(|at| &tokens[at]) else {
        return true;
    };
    match before.word() {
        Some(word) => {
            word.starts_with('\'') || BEFORE_PATHS.split(' ').any(|keyword| keyword == word)
        }
        // `<T>::name` continues, while `-> ::name` and `impl<T> ::name` open.
        None => !before.is_mark('>') || before.at.end < tokens[i].at.start,
    }
}
