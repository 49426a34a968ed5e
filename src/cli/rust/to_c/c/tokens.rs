//! C as a list of tokens. It knows only as much of the language as we write.

const PAIRS: [&str; 19] = [
    "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++", "--", "+=", "-=", "*=", "/=", "&=", "|=",
    "^=", "%=", "->",
];

pub fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_' || character == '.'
}

pub fn is_name(token: &str) -> bool {
    token.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
}

/// Without comments and white space.
pub fn split(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    loop {
        text = text.trim_start();
        if let Some(comment) = text.strip_prefix("/*") {
            text = comment.split_once("*/").map_or("", |(_, rest)| rest);
            continue;
        }
        let len = match text.chars().next() {
            None => return tokens,
            Some('"') => text[1..].find('"').map_or(text.len(), |inner| inner + 2),
            Some(first) if is_word_character(first) => {
                text.find(|character| !is_word_character(character)).unwrap_or(text.len())
            }
            _ if text.starts_with("<<=") || text.starts_with(">>=") => 3,
            _ if text.get(..2).is_some_and(|pair| PAIRS.contains(&pair)) => 2,
            Some(first) => first.len_utf8(),
        };
        tokens.push(&text[..len]);
        text = &text[len..];
    }
}

/// Whether the two would run together into another token.
pub fn need_a_gap(left: &str, right: &str) -> bool {
    let (Some(last), Some(first)) = (left.chars().last(), right.chars().next()) else {
        return false;
    };
    if is_word_character(last) {
        // `L"..."` and the like are one token.
        return is_word_character(first) || first == '"';
    }
    // Three of these pairs stand for brackets, and two start a comment.
    let pair = [last as u8, first as u8];
    (last == '"' && is_word_character(first))
        || PAIRS.iter().chain(&["<:", "<%", "%>", "/*", "//"]).any(|known| known.as_bytes() == pair)
}
