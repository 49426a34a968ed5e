//! Recognising a generator or reference that is still as `ojkit new --stress` wrote it.

use crate::engine::edit::stress::ROLES;
use crate::rust::syntax::token;

pub fn is_scaffold(rust_text: Option<&str>) -> bool {
    let Some(own) = rust_text.and_then(code) else { return false };
    ROLES.iter().any(|(_, scaffold)| code(scaffold).as_ref() == Some(&own))
}

/// Without comments, layout and imports, since formatting changes those.
fn code(text: &str) -> Option<String> {
    let tokens = token::read(text)?;
    let mut statements = Vec::from_iter(tokens.split(|token| token.is_punct(';')));
    statements.retain(|statement| !statement.iter().any(|token| token.is("use")));
    Some(token::render(&statements.concat()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scaffold_stays_one_until_its_code_changes() {
        for (_, text) in ROLES {
            let formatted = text.replace("    ", "\t").replace("{join, Gen}", "{Gen, join}");
            assert!(is_scaffold(Some(&format!("// mine\n{formatted}"))));
            assert!(!is_scaffold(Some(&text.replace(", n", ", n + 1"))));
        }
    }
}
