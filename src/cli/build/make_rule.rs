//! The lists of files that compilers write for make.

use std::path::{Path, PathBuf};

/// The files that `rules` depend on. Relative ones are taken from `folder`.
pub fn prerequisites(rules: &str, folder: &Path) -> Vec<PathBuf> {
    let joined = rules.replace("\\\r\n", " ").replace("\\\n", " ");
    let mut found = Vec::new();
    for line in joined.lines().filter(|line| !line.starts_with('#')) {
        let Some((_, names)) = line.split_once(": ") else { continue };
        // No path holds a NUL, so it can stand in for a space that is part of a name.
        for name in names.replace("\\ ", "\0").split_ascii_whitespace() {
            found.push(folder.join(name.replace('\0', " ").replace("\\#", "#").replace("$$", "$")));
        }
    }
    found.sort();
    found.dedup();
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_continued_lines_are_undone() {
        let rules = "a.o: a\\ b.c \\\n ../c\\#.h $$.h\n\na\\ b.c:\n# env-dep:X=a: b\n";
        let names = ["../c#.h", "$.h", "a b.c"].map(|name| Path::new("in").join(name));
        assert_eq!(prerequisites(rules, Path::new("in")), names);
    }
}
