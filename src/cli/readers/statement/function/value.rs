//! Reading values and arguments as statements write them, which is almost JSON.

use serde::de::IgnoredAny;

pub const MAX_ARGUMENTS: usize = 32;

pub struct Argument {
    pub name: Option<String>,
    pub json: String,
}

/// Skips white space and the marks of Markdown.
pub fn skip_marks(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_whitespace() || c == '`' || c == '*')
}

pub fn is_name_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// The value at the start of `text` as JSON on one line, and the text after it. The `_` that
/// stands for an element that does not matter is left out.
pub fn value(text: &str) -> Option<(String, &str)> {
    let (mut json, mut rest, mut depth) = (String::new(), skip_marks(text), 0usize);
    loop {
        // Markdown may escape a bracket.
        rest = rest.trim_start().trim_start_matches('\\');
        let first = rest.chars().next()?;
        let after_first = &rest[first.len_utf8()..];
        rest = match first {
            '[' => {
                depth += 1;
                json.push('[');
                after_first
            }
            ']' => {
                depth = depth.checked_sub(1)?;
                json.truncate(json.trim_end_matches(',').len());
                json.push(']');
                after_first
            }
            ',' | '，' if depth > 0 => {
                json.push(',');
                after_first
            }
            '_' if depth > 0 => after_first,
            '"' | '\'' => string(after_first, first, &mut json)?,
            '“' => string(after_first, '”', &mut json)?,
            _ => word(rest, &mut json)?,
        };
        if depth == 0 {
            return serde_json::from_str::<IgnoredAny>(&json).is_ok().then_some((json, rest));
        }
    }
}

fn word<'a>(text: &'a str, json: &mut String) -> Option<&'a str> {
    let end = text.find(|c: char| !c.is_ascii_alphanumeric() && !"+-.".contains(c));
    // A full stop may end the sentence.
    let word = text[..end.unwrap_or(text.len())].trim_end_matches('.');
    // Two words with only a space between them must not become one number.
    if word.is_empty() || json.ends_with(|c: char| c.is_ascii_alphanumeric()) {
        return None;
    }
    *json += match word {
        "True" => "true",
        "False" => "false",
        "None" | "NULL" => "null",
        _ => word,
    };
    Some(&text[word.len()..])
}

fn string<'a>(text: &'a str, closing: char, json: &mut String) -> Option<&'a str> {
    json.push('"');
    let mut chars = text.chars();
    loop {
        match chars.next()? {
            c if c == closing => break,
            '\n' => return None,
            '"' => *json += "\\\"",
            '\t' => *json += "\\t",
            '\\' if chars.as_str().starts_with('\'') => json.extend(chars.next()),
            '\\' if chars.as_str().starts_with(['"', '\\', '/', 'b', 'f', 'n', 'r', 't', 'u']) => {
                json.push('\\');
                json.extend(chars.next());
            }
            '\\' => *json += "\\\\",
            c => json.push(c),
        }
    }
    json.push('"');
    Some(chars.as_str())
}

/// The name in `name = ` or `name: ` at the start of `text`, and the text after it.
pub fn label(text: &str) -> Option<(&str, &str)> {
    let text = skip_marks(text);
    let (name, rest) = text.split_at(text.find(|c: char| !is_name_char(c))?);
    let rest =
        rest.trim_start_matches("[]").trim_start_matches([' ', '`']).strip_prefix(['=', ':'])?;
    name.starts_with(|c: char| c.is_ascii_alphabetic()).then_some((name, rest))
}

/// All of `text` as arguments, or the place at which it is none.
pub fn arguments(text: &str) -> Result<Vec<Argument>, &str> {
    let (mut all, mut rest) = (Vec::new(), text);
    loop {
        rest = skip_marks(rest);
        let is_joining = |word: &&str| {
            rest.strip_prefix(*word)
                .is_some_and(|it| label(rest).is_none() && !it.starts_with(is_name_char))
        };
        if let Some(after) = rest.strip_prefix([',', '，', ';', '.']) {
            rest = after;
        } else if let Some(word) = ["and", "Copy"].into_iter().find(is_joining) {
            rest = &rest[word.len()..];
        } else if rest.is_empty() {
            return Ok(all);
        } else if all.len() == MAX_ARGUMENTS {
            return Err(rest);
        } else {
            let (name, after) =
                label(rest).map_or((None, rest), |(name, after)| (Some(name), after));
            let (json, after) = value(after).ok_or(rest)?;
            all.push(Argument { name: name.map(String::from), json });
            rest = after;
        }
    }
}
