//! The lists of files that compilers write for make.

use std::path::{Path, PathBuf};

/// The files that `rules` depend on. Relative ones are taken from `folder`.
pub fn prerequisites(rules: &str, folder: &Path) -> Vec<PathBuf> {
    let joined = rules.replace("\\\r\n", " ").replace("\\\n", " ");
    let mut found = Vec::new();
    for line in joined.lines().filter(|line| !line.starts_with('#')) {
        // With nothing to build, rustc writes only an empty rule for each file.
        let after_colon = line.split_once(": ").map(|(_, names)| names);
        let Some(names) = after_colon.or(line.strip_suffix(':')) else { continue };
        // No path holds a NUL, so it can stand in for a space that is part of a name.
        for name in names.replace("\\ ", "\0").split_ascii_whitespace() {
            found.push(folder.join(name.replace('\0', " ").replace("\\#", "#").replace("$$", "$")));
        }
    }
    found.sort();
    found.dedup();
    found
}

/// The names of the variables that rustc read.
pub fn variables(rules: &str) -> Vec<String> {
    let settings = rules.lines().filter_map(|line| line.strip_prefix("# env-dep:"));
    settings.map(|setting| setting.split('=').next().unwrap_or(setting).into()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_continued_lines_are_undone() {
        let rules = "a.o: a\\ b.c \\\n ../c\\#.h $$.h\n\na\\ b.c:\n# env-dep:X=a: b\n";
        let names = ["../c#.h", "$.h", "a b.c"].map(|name| Path::new("in").join(name));
        assert_eq!(prerequisites(rules, Path::new("in")), names);
        assert_eq!(variables(rules), ["X"]);
    }
}
