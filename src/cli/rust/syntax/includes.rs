//! `include!`, `include_str!` and `include_bytes!`, replaced by what they read.

use super::source::lex;
use super::token::{self, Token};
use crate::os::{files, text};
use crate::rust::bundle::Files;
use anyhow::{Context, Result, ensure};
use proc_macro2::Literal;
use std::path::{Path, PathBuf};

const MAX_DEPTH: u32 = 16;

/// The text at `path`. A file that is missing stays an `include`: it is an error only if live code
/// needs it. Each file that is read is added to `paths`.
pub fn read(files: &dyn Files, path: &Path, paths: &mut Vec<PathBuf>) -> Result<String> {
    read_at_depth(files, path, paths, 0)
}

fn read_at_depth(
    files: &dyn Files,
    path: &Path,
    paths: &mut Vec<PathBuf>,
    depth: u32,
) -> Result<String> {
    ensure!(depth < MAX_DEPTH, "{} includes itself", files::shown(path));
    let mut text = text::decode(&files.read(path)?)
        .with_context(|| format!("cannot read {}", files::shown(path)))?;
    paths.push(path.into());
    if text.starts_with("#!/") {
        text.drain(..text.find('\n').unwrap_or(text.len()));
    }
    if !text.contains("include") {
        return Ok(text);
    }
    let (tokens, mut calls) = (token::convert(lex(&text, path)?), Vec::new());
    token::walk(&tokens, &mut |list, i| {
        if let Some(name @ ("include" | "include_str" | "include_bytes")) = list[i].word()
            && token::is_macro_call(list, i)
            && let Some(file) = list[i + 2].children().first().and_then(Token::string)
        {
            calls.push((name, path.with_file_name("").join(file), &list[i..]));
        }
    });
    for (name, file, call) in calls.into_iter().rev().filter(|(_, file, _)| files.has(file)) {
        let mut at = token::span(&call[..3]);
        let pasted = match name {
            "include_str" => {
                let content = String::from_utf8(files.read(&file)?);
                Literal::string(&content.with_context(|| files::shown(&file))?).to_string()
            }
            "include_bytes" => Literal::byte_string(&files.read(&file)?).to_string(),
            _ => {
                let code = read_at_depth(files, &file, paths, depth + 1)?;
                if syn::parse_str::<syn::Expr>(&code).is_ok() {
                    format!("({code}\n)")
                } else {
                    if let Some(semicolon) = call.get(3).filter(|next| next.is_punct(';')) {
                        at.end = semicolon.at.end;
                    }
                    code + "\n"
                }
            }
        };
        paths.push(file);
        let prefixes = ["::std::", "::core::", "std::", "core::"];
        if let Some(prefix) = prefixes.iter().find(|prefix| text[..at.start].ends_with(**prefix)) {
            at.start -= prefix.len();
        }
        text.replace_range(at, &pasted);
    }
    Ok(text)
}
