//! Java wants a file named after its public class, and contestants name theirs after the problem.

/// The classes of one source file that matter for building and starting it.
#[derive(Debug, Default, PartialEq)]
pub struct Classes {
    pub public: Option<String>,
    /// The one with `main`, with its package.
    pub main: Option<String>,
}

pub fn classes(source: &str) -> Classes {
    let code = without_comments_and_strings(source).replace('{', " { ").replace('}', " } ");
    let is_gap = |c: char| !c.is_alphanumeric() && !"_$.{}".contains(c);
    let words: Vec<_> = code.split(is_gap).filter(|word| !word.is_empty()).collect();
    let mut found = Classes::default();
    let (mut package, mut open, mut is_public) = (String::new(), Vec::new(), false);
    let mut declared = None;
    for pair in words.windows(2) {
        match (pair[0], pair[1]) {
            ("package", name) if open.is_empty() => package = format!("{name}."),
            ("public", _) => is_public = true,
            ("class" | "interface" | "enum" | "record", name) if name != "{" && name != "}" => {
                if is_public && open.is_empty() {
                    found.public = Some(name.into());
                }
                declared = Some(name);
            }
            ("{", _) => open.push(declared.take()),
            ("}", _) => (_, is_public) = (open.pop(), false),
            ("void", "main") if found.main.is_none() || open == [found.public.as_deref()] => {
                let nested: Vec<_> = open.iter().flatten().copied().collect();
                found.main = Some(format!("{package}{}", nested.join("$")));
            }
            _ => {}
        }
    }
    found
}

fn without_comments_and_strings(mut rest: &str) -> String {
    const KINDS: [(&str, &str); 5] =
        [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let mut code = String::new();
    while let Some(first) = rest.chars().next() {
        let Some((start, end)) = KINDS.iter().find(|(start, _)| rest.starts_with(start)) else {
            code.push(first);
            rest = &rest[first.len_utf8()..];
            continue;
        };
        let mut inside = rest[start.len()..].chars();
        while !inside.as_str().is_empty() && !inside.as_str().starts_with(end) {
            if inside.next() == Some('\\') && first != '/' {
                inside.next();
            }
        }
        rest = inside.as_str().strip_prefix(end).unwrap_or("");
        code.push(' ');
    }
    code
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_class_with_main_is_found_among_others() {
        let source = "package a.b; // public class No {\nclass Fast { char c = '{'; public int n; }\n\
            public final class Main { String s = \"\\\"}\"; static class In {}\n\
            public static void main(String[] a) { } }";
        let expected = Classes { public: Some("Main".into()), main: Some("a.b.Main".into()) };
        assert_eq!(classes(source), expected);
        let plain = classes("class A { public static void main(String[] a) {} }");
        assert_eq!(plain, Classes { public: None, main: Some("A".into()) });
    }
}
