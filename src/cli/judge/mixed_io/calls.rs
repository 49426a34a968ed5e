//! The calls in a source that read standard input or write standard output. It walks tokens, so
//! that it also sees inside macros.

use super::tokens::{children, ends_item, ends_with, is, is_method, is_test_attribute, path_at};
use proc_macro2::{TokenStream, TokenTree};
use std::collections::HashMap;
use syn::UseTree;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Run,
    /// The function that `run` calls uses its first parameter.
    RunReads,
    RunPrints,
    PreludeRead,
    PreludePrint,
    ProconioRead,
    Fastout,
    Stdin,
    Stdout,
    StdPrint,
}

pub struct Call {
    pub kind: Kind,
    pub line: usize,
}

/// `root` is the solution's own file, if `source` is another. Such a file may import through it,
/// and its macros print as the module does that calls them.
pub fn find(source: &str, root: Option<&str>) -> Vec<Call> {
    let tokens = |text: &str| Vec::from_iter(text.parse::<TokenStream>().unwrap_or_default());
    let (file, none) = (tokens(source), Scope::default());
    let outer = with_imports(none.clone(), &tokens(root.unwrap_or("")), &none);
    let mut finder = Finder { file: &file, skips_macros: root.is_some(), calls: Vec::new() };
    finder.walk_with_imports(&file, &with_imports(none, &file, &outer));
    finder.calls
}

#[derive(Clone, Default)]
struct Scope {
    /// The full path of each imported name.
    names: HashMap<String, String>,
    globs: Vec<String>,
    /// In `fn main` but outside the entry point, where nothing is held back.
    is_around_entry: bool,
}

impl Scope {
    fn import(&mut self, prefix: &str, tree: &UseTree, outer: &Scope) {
        let (name, alias) = match tree {
            UseTree::Path(path) => {
                return self.import(&format!("{prefix}{}::", path.ident), &path.tree, outer);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|item| self.import(prefix, item, outer));
            }
            UseTree::Glob(_) if matches!(prefix, "super::" | "crate::") => {
                self.names.extend(outer.names.clone());
                return self.globs.extend(outer.globs.clone());
            }
            UseTree::Glob(_) => return self.globs.push(prefix.to_string()),
            UseTree::Name(name) => (name.ident.to_string(), None),
            UseTree::Rename(rename) => (rename.ident.to_string(), Some(rename.rename.to_string())),
        };
        let path = format!("{prefix}{name}");
        let path = path.trim_end_matches("::self");
        let alias = alias.unwrap_or(path.rsplit("::").next().unwrap_or(path).to_string());
        let path = match path.strip_prefix("super::").or(path.strip_prefix("crate::")) {
            Some(inner) => outer.full_path(inner),
            None => self.full_path(path),
        };
        self.names.insert(alias, path);
    }

    fn full_path(&self, path: &str) -> String {
        let (first, rest) = path.split_at(path.find("::").unwrap_or(path.len()));
        format!("{}{rest}", self.names.get(first).map_or(first, String::as_str))
    }

    fn kind_of(&self, path: &str, is_macro: bool) -> Option<Kind> {
        let through_globs = self.globs.iter().map(|glob| format!("{glob}{path}"));
        let mut paths = [self.full_path(path)].into_iter().chain(through_globs);
        paths.find_map(|path| kind_of(&path, is_macro))
    }
}

fn kind_of(path: &str, is_macro: bool) -> Option<Kind> {
    let (module, name) = path.rsplit_once("::").unwrap_or(("", path));
    let is_read_macro = is_macro && (name.starts_with("input") || name.starts_with("read_value"));
    let is_print_macro = is_macro && matches!(name, "print" | "println");
    Some(match (module, name) {
        ("ojkit::prelude", _) if is_read_macro => Kind::PreludeRead,
        ("ojkit::prelude", _) if is_print_macro => Kind::PreludePrint,
        ("proconio", _) if is_read_macro => Kind::ProconioRead,
        ("" | "std", _) if is_print_macro => Kind::StdPrint,
        _ if is_macro => return None,
        ("ojkit", "run") => Kind::Run,
        ("ojkit::prelude", "print_line") => Kind::PreludePrint,
        ("ojkit::prelude", "at_end" | "is_stdin_empty" | "read" | "read_line") => Kind::PreludeRead,
        ("ojkit::prelude", "read_byte" | "read_char" | "read_vec") => Kind::PreludeRead,
        ("proconio", "is_stdin_empty") => Kind::ProconioRead,
        ("proconio", "fastout") => Kind::Fastout,
        ("std::io", "stdin") => Kind::Stdin,
        ("std::io", "stdout") => Kind::Stdout,
        _ => return None,
    })
}

struct Finder<'a> {
    file: &'a [TokenTree],
    skips_macros: bool,
    calls: Vec<Call>,
}

impl Finder<'_> {
    fn walk(&mut self, tokens: &[TokenTree], scope: Scope) {
        self.walk_with_imports(tokens, &with_imports(scope.clone(), tokens, &scope));
    }

    fn walk_with_imports(&mut self, tokens: &[TokenTree], scope: &Scope) {
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            let (before, rest) = tokens.split_at(at);
            at += 1;
            let is_skipped_macro = self.skips_macros && is(token, "macro_rules");
            if is_skipped_macro
                || is(token, "use")
                || (ends_with(before, "#", 0) && is_test_attribute(token))
            {
                at += rest.iter().position(ends_item).unwrap_or(0);
            } else if matches!(token, TokenTree::Group(_)) {
                let inner = children(token);
                if ends_with(before, "mod", 1) {
                    self.walk_with_imports(&inner, &with_imports(Scope::default(), &inner, scope));
                } else {
                    let is_main = ends_with(before, "fn", 2) && ends_with(before, "main", 1);
                    let is_around_entry = is_main
                        || (scope.is_around_entry && !is_entry(before))
                        || function_of(before).is_some_and(|name| self.runs_around_entry(&name));
                    self.walk(&inner, Scope { is_around_entry, ..scope.clone() });
                }
            } else if matches!(token, TokenTree::Ident(_)) && !is_method(before) {
                let (path, len) = path_at(rest);
                at += len - 1;
                self.note(&path, before, &rest[len..], token.span().start().line, scope);
            }
        }
    }

    fn note(
        &mut self,
        path: &str,
        before: &[TokenTree],
        after: &[TokenTree],
        line: usize,
        scope: &Scope,
    ) {
        let is_macro = after.first().is_some_and(|next| is(next, "!"));
        let Some(kind) = scope.kind_of(path, is_macro) else { return };
        let next = after.get(is_macro as usize);
        let arguments = next.map(children).unwrap_or_default();
        let is_call = next.is_some_and(|next| matches!(next, TokenTree::Group(_)) || is(next, ":"));
        let has_source =
            matches!(&arguments[..], [from, next, ..] if is(from, "from") && !is(next, ":"));
        let counts = match kind {
            Kind::Fastout => true,
            _ if !is_call || ends_with(before, "fn", 0) => false,
            Kind::PreludeRead | Kind::ProconioRead => !has_source,
            Kind::StdPrint => !scope.is_around_entry,
            Kind::Stdout => !only_flushes(before, &after[1..]),
            _ => true,
        };
        if !counts {
            return;
        }
        self.calls.push(Call { kind, line });
        if kind == Kind::Run {
            let parameters = self.parameters(&arguments);
            let mut parameters = parameters.split(|token| is(token, ","));
            for kind in [Kind::RunReads, Kind::RunPrints] {
                let name = parameters.next().and_then(<[_]>::first);
                if !name.is_some_and(|name| name.to_string().starts_with('_')) {
                    self.calls.push(Call { kind, line });
                }
            }
        }
    }

    /// Whether only `main` names this function, and that outside the entry point.
    fn runs_around_entry(&self, name: &str) -> bool {
        let is_main = |item: &&[TokenTree]| is(&item[0], "fn") && is(&item[1], "main");
        let main = self.file.windows(4).find(is_main).map_or(Vec::new(), |item| children(&item[3]));
        let around = mentions(&main, name, false);
        around > 0 && mentions(self.file, name, true) == around + 1
    }

    /// Those of the closure, or of the function at the top of the file, that `run` is given.
    fn parameters(&self, argument: &[TokenTree]) -> Vec<TokenTree> {
        if let [name] = argument {
            let is_it = |item: &&[TokenTree]| is(&item[0], "fn") && is(&item[1], &name.to_string());
            return self.file.windows(3).find(is_it).map_or(Vec::new(), |item| children(&item[2]));
        }
        argument.split(|token| is(token, "|")).nth(1).unwrap_or_default().to_vec()
    }
}

fn is_entry(before_arguments: &[TokenTree]) -> bool {
    ends_with(before_arguments, "main", 0) || ends_with(before_arguments, "run", 0)
}

/// The name of the function whose signature ends `before`.
fn function_of(before: &[TokenTree]) -> Option<String> {
    let item = before.rsplit(ends_item).next()?;
    Some(item.get(item.iter().position(|token| is(token, "fn"))? + 1)?.to_string())
}

fn mentions(tokens: &[TokenTree], name: &str, counts_entry: bool) -> usize {
    let mut count = 0;
    for (at, token) in tokens.iter().enumerate() {
        if counts_entry || !is_entry(&tokens[..at]) {
            count += usize::from(is(token, name)) + mentions(&children(token), name, counts_entry);
        }
    }
    count
}

/// An import counts in its whole block, also above itself.
fn with_imports(mut scope: Scope, tokens: &[TokenTree], outer: &Scope) -> Scope {
    for statement in tokens.split(|token| is(token, ";")) {
        if let Some(at) = statement.iter().rposition(|token| is(token, "use")) {
            let tree = statement[at + 1..].iter().skip_while(|token| is(token, ":")).cloned();
            if let Ok(tree) = syn::parse2(tree.collect()) {
                scope.import("", &tree, outer);
            }
        } else if ends_with(statement, "crate", 1) && ends_with(statement, "proconio", 0) {
            scope.globs.push("proconio::".to_string());
        }
    }
    scope
}

/// `stdout().flush()`, or a variable for `stdout()` that is only flushed, as dialogues have it.
fn only_flushes(before: &[TokenTree], after: &[TokenTree]) -> bool {
    let flushes = |rest: &[TokenTree]| match rest {
        [_, lock, _, _, method, ..] if is(lock, "lock") => is(method, "flush"),
        [_, method, ..] => is(method, "flush"),
        _ => false,
    };
    let [.., name, equals] = before else { return flushes(after) };
    if !is(equals, "=") {
        return flushes(after);
    }
    let (name, mut blocks) = (name.to_string(), vec![after.to_vec()]);
    while let Some(block) = blocks.pop() {
        for (at, token) in block.iter().enumerate() {
            if is(token, &name) && !flushes(&block[at + 1..]) {
                return false;
            }
            blocks.push(children(token));
        }
    }
    true
}
