//! The notices that a crate's licence asks a copy to carry.

use crate::bundle::crates::{CrateId, SOLUTION};
use crate::bundle::shake::Live;
use crate::bundle::syntax::source::Source;
use crate::bundle::tree::Tree;
use crate::{files, text};
use std::collections::BTreeSet;

const ASK_NOTHING: [&str; 4] = ["CC0-1.0", "Unlicense", "0BSD", "MIT-0"];

/// The copyright comment that a file starts with, or nothing.
pub fn header(source: &Source) -> &str {
    let is_plain_comment = |line: &&str| {
        line.starts_with("//") && !line.starts_with("//!") && !line.starts_with("///")
    };
    let len = source.text.split_inclusive('\n').take_while(is_plain_comment).map(str::len).sum();
    let comment = &source.text[..len];
    if comment.contains("Copyright") { comment } else { "" }
}

pub fn of(tree: &Tree, live: &Live, krate: CrateId) -> String {
    let package = &tree.crates[krate].package;
    let licence = package.license.as_deref().unwrap_or("");
    let mut title = format!("{} {}", package.name, package.version);
    let address = package.repository.as_deref().filter(|address| address.starts_with("http"));
    for fact in [Some(licence).filter(|licence| !licence.is_empty()), address].into_iter().flatten()
    {
        title += &format!(", {fact}");
    }
    let mut notice = comment(&format!("{title}; only the parts that are used."));

    let modules = tree
        .modules
        .iter()
        .enumerate()
        .filter(|(_, m)| m.krate == krate && m.declaration.is_none_or(|node| live.nodes[node]));
    notice.extend(modules.map(|(module, _)| header(tree.source(module))).collect::<BTreeSet<_>>());

    let offers = |name: &str| {
        !licence.contains(" AND ") && licence.split([' ', '/', '(', ')']).any(|word| word == name)
    };
    // The user's own package needs no notice, and ojkit's licence file asks for none in a bundle.
    if package.id == tree.crates[SOLUTION].package.id
        || package.name == "ojkit"
        || ASK_NOTHING.into_iter().any(offers)
    {
        return notice;
    }
    let entries =
        package.manifest_path.with_file_name("").read_dir().into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    let name = |path: &std::path::PathBuf| files::file_name(path).to_uppercase();
    paths.retain(|path| {
        ["LICEN", "COPYING", "NOTICE"].iter().any(|start| name(path).starts_with(start))
    });
    paths.sort();
    // Where there is a choice of licences, MIT's text is the short one.
    if offers("MIT") && paths.iter().any(|path| name(path).contains("MIT")) {
        paths.retain(|path| name(path).contains("MIT"));
    }
    notice.extend(
        paths.iter().filter_map(|path| files::read_text(path).ok()).map(|text| comment(&text)),
    );
    notice
}

fn comment(text: &str) -> String {
    text.trim()
        .lines()
        .map(|line| format!("// {}", text::visible(line.trim())).trim_end().to_string() + "\n")
        .collect()
}
