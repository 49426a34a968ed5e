//! White space: less of it, or none. Literals are never touched.

use crate::bundle::syntax::token::{self, Attribute, Bytes, Kind, Token};
use anyhow::{Result, anyhow};

const MINIFIED_LINE: usize = 200;

fn lex(text: &str) -> Result<Vec<Token>> {
    Ok(token::convert(text.parse().map_err(|error| {
        anyhow!("the bundle is not valid Rust ({error}); this is a bug in ojkit")
    })?))
}

/// Indents by tabs, which saves a fifth of the bytes, and leaves no two blank lines in a row.
/// `is_terse` also drops comment lines, but for those on safety and on rights.
pub fn compact(text: &str, is_terse: bool) -> Result<String> {
    let mut literals: Vec<Bytes> = Vec::new();
    token::walk(&lex(text)?, &mut |rest| {
        if matches!(rest[0].kind, Kind::Literal(_)) && text[rest[0].at.clone()].contains('\n') {
            literals.push(rest[0].at.clone());
        }
    });
    let (mut result, mut start, mut in_kept_comment) = (String::new(), 0, false);
    for line in text.split_inclusive('\n') {
        let code = line.trim_start_matches(' ');
        let indent = line.len() - code.len();
        let is_comment = code.starts_with("//") && !code.contains("*/") && !code.contains("/*");
        let must_stay = || {
            ["safety", "copyright", "licen"].iter().any(|word| code.to_lowercase().contains(word))
        };
        in_kept_comment = is_comment && (in_kept_comment || !is_terse || must_stay());
        let line_start = start;
        start += line.len();
        if literals.iter().any(|literal| literal.start < line_start && line_start < literal.end) {
            result += line;
        } else if is_comment && !in_kept_comment {
            continue;
        } else if code != "\n" {
            result += &("\t".repeat(indent / 4) + &" ".repeat(indent % 4) + code);
        } else if !result.ends_with("\n\n") && !result.ends_with("{\n") {
            result += code;
        }
    }
    Ok(result)
}

/// Drops comments and white space. Names stay.
pub fn minify(text: &str) -> Result<String> {
    let mut pieces = Vec::new();
    flatten(&lex(text)?, text, &mut pieces);
    let (mut result, mut line_start, mut end) = (String::new(), 0, 0);
    for piece in pieces {
        let next = &text[piece.clone()];
        if end < piece.start
            && let (Some(a), Some(b)) = (result.chars().next_back(), next.chars().next())
        {
            if result.len() - line_start > MINIFIED_LINE {
                result.push('\n');
                line_start = result.len();
            } else if could_join(a, b) {
                result.push(' ');
            }
        }
        result += next;
        end = piece.end;
    }
    Ok(result)
}

fn could_join(a: char, b: char) -> bool {
    let is_wordy = |c: char| c.is_alphanumeric() || !c.is_ascii() || "_'\"#".contains(c);
    let stands_alone = |c: char| "()[]{},;".contains(c);
    !stands_alone(a)
        && !stands_alone(b)
        && (is_wordy(a) == is_wordy(b) || (a.is_ascii_digit() && b == '.') || a == '.')
}

fn flatten(tokens: &[Token], text: &str, pieces: &mut Vec<Bytes>) {
    let mut i = 0;
    while let Some(Token { kind, at }) = tokens.get(i) {
        if let Some(comment) =
            Attribute::first_of(&tokens[i..]).filter(|_| text[at.clone()].starts_with('/'))
        {
            i += comment.token_count;
            continue;
        }
        match kind {
            Kind::Group(_, inside) => {
                pieces.push(at.start..at.start + 1);
                flatten(inside, text, pieces);
                pieces.push(at.end - 1..at.end);
            }
            _ => pieces.push(at.clone()),
        }
        i += 1;
    }
}
