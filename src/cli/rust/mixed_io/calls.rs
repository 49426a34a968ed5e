//! The calls in a source that read standard input or write standard output. It walks tokens, so
//! that it also sees inside macros.

use crate::rust::syntax::imports::{self, ABSOLUTE, EXTERN, GLOB, Import};
use crate::rust::syntax::token::{self, Token};
use std::collections::HashMap;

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
    let tokens = |text| token::read(text).unwrap_or_default();
    let (file, none) = (tokens(source), Scope::default());
    let outer = none.clone().with_imports(&tokens(root.unwrap_or("")), &none);
    let mut finder =
        Finder { source, file: &file, skips_macros: root.is_some(), calls: Vec::new() };
    finder.walk(&file, &none.with_imports(&file, &outer));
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
    /// An import counts in its whole block, also above itself.
    fn with_imports(mut self, tokens: &[Token], outer: &Scope) -> Scope {
        for (all, _) in (0..tokens.len()).filter_map(|at| imports::at_start(&tokens[at..])) {
            all.into_iter().for_each(|import| self.import(import, outer));
        }
        self
    }

    fn import(&mut self, Import { path, name, .. }: Import, outer: &Scope) {
        let path = Vec::from_iter(path.iter().map(String::as_str));
        match (&path[..], &*name) {
            (["super" | "crate"], GLOB) => {
                self.names.extend(outer.names.clone());
                self.globs.extend(outer.globs.clone());
            }
            // It has `#[macro_use]` in front.
            ([EXTERN, "proconio"], _) => self.globs.push("proconio".into()),
            (_, GLOB) => self.globs.push(joined(&path)),
            (["super" | "crate", inner @ ..], _) => {
                _ = self.names.insert(name, outer.full_path(&joined(inner)))
            }
            _ => _ = self.names.insert(name, self.full_path(&joined(&path))),
        }
    }

    fn full_path(&self, path: &str) -> String {
        let (first, rest) = path.split_at(path.find("::").unwrap_or(path.len()));
        format!("{}{rest}", self.names.get(first).map_or(first, String::as_str))
    }

    fn kind_of(&self, path: &str, is_macro: bool) -> Option<Kind> {
        let through_globs = self.globs.iter().map(|glob| format!("{glob}::{path}"));
        let mut paths = [self.full_path(path)].into_iter().chain(through_globs);
        paths.find_map(|path| kind_of(&path, is_macro))
    }
}

fn joined(path: &[impl AsRef<str>]) -> String {
    let segments =
        path.iter().map(AsRef::as_ref).filter(|segment| ![ABSOLUTE, EXTERN].contains(segment));
    Vec::from_iter(segments).join("::")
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
        ("ojkit::prelude", "print_line" | "with_writer") => Kind::PreludePrint,
        ("ojkit::prelude", "at_end" | "is_stdin_empty" | "read" | "read_line") => Kind::PreludeRead,
        ("ojkit::prelude", "read_byte" | "read_char" | "read_vec" | "with_reader") => {
            Kind::PreludeRead
        }
        ("proconio", "is_stdin_empty") => Kind::ProconioRead,
        ("proconio", "fastout") => Kind::Fastout,
        ("std::io", "stdin") => Kind::Stdin,
        ("std::io", "stdout") => Kind::Stdout,
        _ => return None,
    })
}

struct Finder<'a> {
    source: &'a str,
    file: &'a [Token],
    skips_macros: bool,
    calls: Vec<Call>,
}

impl Finder<'_> {
    fn walk(&mut self, tokens: &[Token], scope: &Scope) {
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            let (before, rest) = tokens.split_at(at);
            at += 1;
            let is_skipped_macro = self.skips_macros && token.is("macro_rules");
            if is_skipped_macro || token.is("use") || starts_test(rest) {
                at += rest.iter().position(ends_item).unwrap_or(0);
            } else if token.is_group() {
                let inner = token.children();
                self.walk(inner, &self.scope_inside(before, scope).with_imports(inner, scope));
            } else if token.word().is_some() && !is_method(before) {
                let (path, after) = imports::path_at_start(rest);
                at = tokens.len() - after.len();
                self.note(&joined(&path), before, after, token, scope);
            }
        }
    }

    /// Of the brackets that follow `before`.
    fn scope_inside(&self, before: &[Token], outer: &Scope) -> Scope {
        if matches!(before, [.., keyword, _] if keyword.is("mod")) {
            return Scope::default();
        }
        let is_around_entry = match function_of(before) {
            Some(name) if name == "main" || self.runs_around_entry(name) => true,
            _ => outer.is_around_entry && !is_entry(before),
        };
        Scope { is_around_entry, ..outer.clone() }
    }

    fn note(
        &mut self,
        path: &str,
        before: &[Token],
        after: &[Token],
        first: &Token,
        scope: &Scope,
    ) {
        let is_macro = after.first().is_some_and(|next| next.is_punct('!'));
        let Some(kind) = scope.kind_of(path, is_macro) else { return };
        let next = after.get(is_macro as usize);
        let arguments = next.map_or(&[][..], Token::children);
        let is_call = next.is_some_and(|next| next.is_group() || next.is_separator());
        let has_source =
            matches!(arguments, [from, next, ..] if from.is("from") && !next.is_punct(':'));
        let counts = match kind {
            Kind::Fastout => true,
            _ if !is_call || before.last().is_some_and(|last| last.is("fn")) => false,
            Kind::PreludeRead | Kind::ProconioRead => !has_source,
            Kind::StdPrint => !scope.is_around_entry,
            Kind::Stdout => !only_flushes(before, &after[1..]),
            _ => true,
        };
        if !counts {
            return;
        }
        let line = first.line_in(self.source);
        self.calls.push(Call { kind, line });
        if kind == Kind::Run {
            let mut parameters =
                parameters(self.file, arguments).split(|token| token.is_punct(','));
            for kind in [Kind::RunReads, Kind::RunPrints] {
                let name = parameters.next().and_then(|parameter| parameter.first()?.word());
                if !name.is_some_and(|name| name.starts_with('_')) {
                    self.calls.push(Call { kind, line });
                }
            }
        }
    }

    /// Whether only `main` names this function, and that outside the entry point.
    fn runs_around_entry(&self, name: &str) -> bool {
        let main = after_name(self.file, "main").iter().find_map(|token| token.inside('{'));
        let around = mentions(main.unwrap_or_default(), name, false);
        around > 0 && mentions(self.file, name, true) == around + 1
    }
}

/// What follows `fn NAME` at the top of the file.
fn after_name<'a>(file: &'a [Token], name: &str) -> &'a [Token] {
    let at = file.windows(2).position(|pair| pair[0].is("fn") && pair[1].is(name));
    at.map_or(&[], |at| &file[at + 2..])
}

/// Those of the closure, or of the function at the top of the file, that `run` is given.
fn parameters<'a>(file: &'a [Token], argument: &'a [Token]) -> &'a [Token] {
    let list = match argument {
        [name] => after_name(file, name.word().unwrap_or("")).iter().find_map(|it| it.inside('(')),
        _ => argument.split(|token| token.is_punct('|')).nth(1),
    };
    list.unwrap_or_default()
}

fn is_entry(before_arguments: &[Token]) -> bool {
    before_arguments.last().is_some_and(|name| name.is("main") || name.is("run"))
}

/// After one dot; two make a range.
fn is_method(before: &[Token]) -> bool {
    before.iter().rev().take_while(|token| token.is_punct('.')).count() == 1
}

fn starts_test(tokens: &[Token]) -> bool {
    matches!(tokens, [hash, attribute, ..] if hash.is_punct('#')
        && matches!(token::words(attribute.children())[..], ["test"] | ["cfg", "test"]))
}

fn ends_item(token: &Token) -> bool {
    token.is_punct(';') || token.inside('{').is_some()
}

/// The name of the function whose signature ends `before`.
fn function_of(before: &[Token]) -> Option<&str> {
    let item = before.rsplit(ends_item).next()?;
    item.get(item.iter().position(|token| token.is("fn"))? + 1)?.word()
}

fn mentions(tokens: &[Token], name: &str, counts_entry: bool) -> usize {
    let mut count = 0;
    for (at, token) in tokens.iter().enumerate() {
        if counts_entry || !is_entry(&tokens[..at]) {
            count += usize::from(token.is(name)) + mentions(token.children(), name, counts_entry);
        }
    }
    count
}

/// `stdout().flush()`, or a variable for `stdout()` that is only flushed, as dialogues have it.
fn only_flushes(before: &[Token], after: &[Token]) -> bool {
    let flushes = |rest: &[Token]| match rest {
        [_, lock, _, _, method, ..] if lock.is("lock") => method.is("flush"),
        [_, method, ..] => method.is("flush"),
        _ => false,
    };
    let variable = match before {
        [.., name, equals] if equals.is_punct('=') => name.word().unwrap_or(""),
        _ => return flushes(after),
    };
    let mut is_only_flushed = true;
    token::walk(after, &mut |list, at| {
        is_only_flushed &= !list[at].is(variable) || flushes(&list[at + 1..])
    });
    is_only_flushed
}
