//! The Rust code that a site's editor starts with, pasted beside its statement.

use crate::rust::syntax::token::{self, Bytes, Token};

const MAX_BYTES: usize = 64 << 10;
const MAX_TRIES: usize = 16;
const ITEM_STARTS: [&str; 9] =
    ["impl ", "impl<", "struct ", "pub struct ", "fn ", "pub fn ", "use std::", "#[", "const "];
const COMMENT_STARTS: [&str; 3] = ["// Definition for", "// The API", "// #[derive"];
const KNOWN_TYPES: &str = "Box ListNode NestedInteger Option Rc RefCell Self String TreeNode Vec";

pub struct Stub {
    /// With `todo!()` in each empty function.
    pub text: String,
    pub functions: Vec<Function>,
    /// A type in a signature that neither the stub nor our library defines.
    pub unknown_type: Option<String>,
}

pub struct Function {
    /// The type whose `impl` it stands in.
    pub owner: Option<String>,
    pub name: String,
    pub is_public: bool,
    /// Outside a class, the site marks so a stub that is to call a function of its own.
    pub is_unsafe_or_method: bool,
    pub parameters: Vec<String>,
}

pub fn find(text: &str) -> Option<Stub> {
    let (mut at, mut comments_start, mut tries) = (0, None, 0);
    for line in text.split_inclusive('\n') {
        if starts_item(line) {
            let start = comments_start.unwrap_or(at);
            if let Some(stub) = read(&text[start..start + code_len(&text[start..])]) {
                return Some(stub);
            }
            tries += 1;
            if tries == MAX_TRIES {
                break;
            }
        }
        // The site shows what it supplies in comments above the code.
        if COMMENT_STARTS.iter().any(|start| line.starts_with(start)) {
            comments_start = comments_start.or(Some(at));
        } else if !line.starts_with("//") && !line.trim().is_empty() {
            comments_start = None;
        }
        at += line.len();
    }
    None
}

fn starts_item(line: &str) -> bool {
    ITEM_STARTS.iter().any(|start| line.trim_start().starts_with(start))
}

/// How much of `text` is items and comments.
fn code_len(text: &str) -> usize {
    let (mut len, mut depth, mut in_comment) = (0, 0, false);
    for line in text.split_inclusive('\n') {
        let code = line.split("//").next().unwrap_or("").trim();
        in_comment |= code.starts_with("/*");
        let is_code =
            depth > 0 || in_comment || code.is_empty() || starts_item(code) || code == "{";
        if !is_code || len + line.len() > MAX_BYTES {
            break;
        }
        if in_comment {
            in_comment = !line.contains("*/");
        } else {
            let count = |marks: [char; 2]| code.matches(marks).count() as isize;
            let quoted = |marks: [&str; 2]| {
                marks.map(|it| code.matches(it).count() as isize).iter().sum::<isize>()
            };
            depth += count(['{', '(']) - quoted(["'{'", "'('"]) - count(['}', ')'])
                + quoted(["'}'", "')'"]);
        }
        len += line.len();
    }
    len
}

fn read(code: &str) -> Option<Stub> {
    // A design stub ends with a doc comment, which rustc refuses when no item follows.
    let code = code.trim().replace("/**\n", "/*\n").replace("/** \n", "/*\n") + "\n";
    let tokens = token::read(&code)?;
    let mut found = Found::default();
    found.scan(&tokens, None)?;
    for (index, token) in tokens.iter().enumerate() {
        match (token.word(), &tokens[index + 1..]) {
            (Some("struct"), [name, ..]) => found.defined.push(word(name)?),
            (Some("impl"), [name, block, ..]) => found.scan(block.children(), word(name))?,
            _ => {}
        }
    }
    let mut text = code.clone();
    found.empty_bodies.sort_by_key(|body| std::cmp::Reverse(body.start));
    for range in found.empty_bodies {
        let line = code.get(..range.start)?.rsplit('\n').next()?;
        let indent = &line[..line.len() - line.trim_start().len()];
        let comments = code.get(range.start + 1..range.end - 1)?.trim_end();
        text.replace_range(range, &format!("{{{comments}\n{indent}    todo!()\n{indent}}}"));
    }
    let is_known = |name: &String| {
        KNOWN_TYPES.split(' ').any(|known| known == name)
            || found.defined.contains(name)
            || code.lines().any(|line| line.starts_with("use ") && line.contains(&**name))
    };
    let unknown_type = found.types.iter().find(|name| !is_known(name)).cloned();
    (!found.functions.is_empty() && is_rust(&text)).then_some(Stub {
        text,
        functions: found.functions,
        unknown_type,
    })
}

/// A bin that does not parse would break the build of the whole workspace.
fn is_rust(code: &str) -> bool {
    // syn recurses once for each level of nesting, and pasted text may have one a byte.
    const MAX_PARSED: usize = 3 << 10;
    const STACK_BYTES: usize = MAX_PARSED * (48 << 10);
    // No stub is this long. It is a finished solution, which its author has built before.
    if code.len() > MAX_PARSED {
        return true;
    }
    std::thread::scope(|scope| {
        let parser = std::thread::Builder::new().stack_size(STACK_BYTES);
        let parsing = parser.spawn_scoped(scope, || syn::parse_file(code).is_ok());
        parsing.is_ok_and(|parsing| parsing.join().unwrap_or(false))
    })
}

#[derive(Default)]
struct Found {
    functions: Vec<Function>,
    empty_bodies: Vec<Bytes>,
    types: Vec<String>,
    defined: Vec<String>,
}

impl Found {
    /// Notes each `fn` among `tokens`. `None` if one has no body.
    fn scan(&mut self, tokens: &[Token], owner: Option<String>) -> Option<()> {
        for index in 0..tokens.len() {
            let [keyword, name, list, rest @ ..] = &tokens[index..] else { continue };
            if !keyword.is("fn") || !list.is_group() {
                continue;
            }
            let (list, end) =
                (list.children(), rest.iter().position(|it| it.inside('{').is_some())?);
            if rest[end].children().is_empty() {
                self.empty_bodies.push(rest[end].at.clone());
                let words = list.iter().chain(&rest[..end]).filter_map(word);
                self.types.extend(
                    words.filter(|word| word.starts_with(char::is_uppercase) && word.len() > 1),
                );
            }
            let named = list.windows(2).filter(|pair| pair[1].is_punct(':'));
            let parameters = named.filter_map(|pair| word(&pair[0])).collect();
            let is_public = tokens[..index].last().is_some_and(|before| before.is("pub"));
            let is_unsafe_or_method = list.iter().take(3).any(|it| it.is("self"))
                || tokens[..index].last().is_some_and(|before| before.is("unsafe"));
            let (owner, name) = (owner.clone(), word(name)?);
            self.functions.push(Function {
                owner,
                name,
                is_public,
                is_unsafe_or_method,
                parameters,
            });
        }
        Some(())
    }
}

fn word(token: &Token) -> Option<String> {
    Some(token.word()?.trim_start_matches("r#").into())
}
