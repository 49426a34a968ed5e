//! Values that are words or strings.

use super::draft::{Draft, Kind};
use super::tex::Name;

impl Draft {
    /// `name` is one of `words`, or each of its letters is.
    pub fn add_choice(&mut self, name: &Name, words: &[String]) -> Option<()> {
        let all = self.values_of(name);
        for own in &all {
            let value = self.values.get_mut(own)?;
            let is_letter = name.indices.len() > value.depth && *own != name.whole();
            if is_letter || matches!(&value.kind, Kind::Text { length: Some(_), .. }) {
                self.add_letters(own, &letters(words)?)?;
            } else {
                let quoted = words.iter().map(|it| {
                    if it.chars().all(|c| c.is_alphanumeric() || c == '-') {
                        it.clone()
                    } else {
                        format!("\"{it}\"")
                    }
                });
                value.kind = Kind::OneOf(Vec::from_iter(quoted).join(" "));
            }
        }
        (!all.is_empty() && !words.contains(&"…".into())).then_some(())
    }

    pub fn add_letters(&mut self, name: &str, more: &str) -> Option<()> {
        let (letters, _) = self.as_text(name)?;
        *letters += if letters.contains(more) { "" } else { more };
        Some(())
    }

    /// Makes it a string, and gives its letters and its length.
    pub fn as_text(&mut self, name: &str) -> Option<(&mut String, &mut Option<String>)> {
        let kind = &mut self.values.get_mut(name)?.kind;
        if *kind == Kind::Integer {
            *kind = Kind::ANY_TEXT;
        }
        let Kind::Text { letters, length } = kind else { return None };
        Some((letters, length))
    }
}

/// As they stand between brackets. `None` if one is a longer word.
pub fn letters(words: &[String]) -> Option<String> {
    let mut all = String::new();
    for (at, word) in words.iter().enumerate() {
        all += &match &**word {
            "…" if at > 0 => "-".into(),
            "-" | "]" | "^" | "\\" => format!("\\{word}"),
            _ if word.len() == 1 => word.clone(),
            _ => return None,
        };
    }
    Some(all)
}
