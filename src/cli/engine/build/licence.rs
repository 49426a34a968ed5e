//! The notice that a crate's licence asks a copy to carry.

use crate::os::{files, text};
use cargo_metadata::Package;
use std::path::PathBuf;

const ASK_NOTHING: [&str; 4] = ["CC0-1.0", "Unlicense", "0BSD", "MIT-0"];
/// How CC0 and the Unlicense name themselves, for a crate that has only a licence file.
const TEXTS_THAT_ASK_NOTHING: [(&str, &str); 2] = [
    ("CC0 1.0 Universal", "CC0-1.0"),
    ("free and unencumbered software released into the public domain", "Unlicense"),
];

/// As a comment. With `is_exempt`, it only names the crate.
pub fn notice(package: &Package, address: Option<&str>, is_exempt: bool) -> String {
    let mut licence = package.license.clone().unwrap_or_default();
    let mut texts = Vec::new();
    if !is_exempt && !is_met_by(&licence, &ASK_NOTHING) {
        for text in licence_files(package).iter().filter_map(|path| files::read_text(path).ok()) {
            match TEXTS_THAT_ASK_NOTHING.iter().find(|(phrase, _)| text.contains(phrase)) {
                Some((_, name)) if licence.is_empty() => licence = name.to_string(),
                Some(_) => {}
                None => texts.push(comment(&text)),
            }
        }
    }
    let mut title = format!("{} {}", package.name, package.version);
    for fact in [&licence, address.unwrap_or("")].iter().filter(|fact| !fact.is_empty()) {
        title += &format!(", {fact}");
    }
    comment(&format!("{title}; only the parts that are used.")) + &texts.concat()
}

/// Whether the licence expression lets us choose among `names` alone.
fn is_met_by(licence: &str, names: &[&str]) -> bool {
    spdx::Expression::parse_mode(licence, spdx::ParseMode::LAX).is_ok_and(|expression| {
        expression
            .evaluate(|required| required.license.id().is_some_and(|id| names.contains(&id.name)))
    })
}

fn licence_files(package: &Package) -> Vec<PathBuf> {
    let name = |path: &PathBuf| files::file_name(path).to_uppercase();
    let mut paths = files::entries(package.manifest_path.with_file_name("").as_ref());
    paths.retain(|path| {
        ["LICEN", "COPYING", "NOTICE"].iter().any(|start| name(path).starts_with(start))
    });
    if let Some(stated) = package.license_file()
        && !paths.iter().any(|path| files::is_same(path, stated.as_ref()))
    {
        paths.push(stated.into());
    }
    // Where there is a choice of licences, MIT's text is the short one.
    let is_mit = |path: &PathBuf| name(path).contains("MIT");
    if is_met_by(package.license.as_deref().unwrap_or(""), &["MIT"]) && paths.iter().any(is_mit) {
        paths.retain(is_mit);
    }
    paths
}

fn comment(text: &str) -> String {
    let line =
        |line: &str| format!("// {}", text::visible(line.trim())).trim_end().to_string() + "\n";
    text.trim().lines().map(line).collect()
}
