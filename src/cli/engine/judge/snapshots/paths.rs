//! Taking this machine's paths out of what a run printed, so that its snapshot holds in any clone.

use crate::model::workspace::Workspace;
use crate::os::{files, text};
use std::path::{Path, PathBuf};

/// Stands for the folders above a file that lies outside the workspace.
const ELSEWHERE: &str = "...";

pub struct MachinePaths {
    /// The longest first, since the cache usually lies inside the workspace.
    folders: Vec<(String, Kind)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Workspace,
    /// Where programs are built and run.
    Ours,
    /// A problem's data may name such a folder too.
    Common,
}

impl MachinePaths {
    pub fn of(workspace: &Workspace) -> MachinePaths {
        let mut known = vec![(workspace.root.clone(), Kind::Workspace)];
        known.push((workspace.cache.clone(), Kind::Ours));
        known.push((std::env::temp_dir(), Kind::Common));
        known.extend(std::env::home_dir().map(|home| (home, Kind::Common)));
        MachinePaths::new(known)
    }

    fn new(known: Vec<(PathBuf, Kind)>) -> MachinePaths {
        let mut folders = Vec::new();
        for (folder, kind) in known.into_iter().filter(|(folder, _)| folder.parent().is_some()) {
            for spelling in folder.canonicalize().into_iter().chain([folder]) {
                let spelling = text::visible(&*spelling.to_string_lossy());
                folders.push((spelling.trim_end_matches(['/', '\\']).to_string(), kind));
            }
        }
        folders.sort_by_key(|(folder, _)| std::cmp::Reverse(folder.len()));
        MachinePaths { folders }
    }

    /// An output is data, so only paths that can be nothing but ours are touched.
    pub fn without_ours(&self, text: &str) -> String {
        self.without(text, false)
    }

    /// A backtrace also names the files of the language's own library.
    pub fn without_any(&self, text: &str) -> String {
        self.without(text, true)
    }

    fn without(&self, text: &str, takes_any: bool) -> String {
        let (mut steady, mut rest) = (String::new(), text);
        while let Some(next) = rest.chars().next() {
            let starts_word = !steady.ends_with(is_in_name);
            if starts_word && let Some((len, replacement)) = self.path_at(rest, takes_any) {
                steady += &replacement;
                rest = &rest[len..];
            } else {
                steady.push(next);
                rest = &rest[next.len_utf8()..];
            }
        }
        steady
    }

    /// The length of the path with which `text` starts, and what stands for it.
    fn path_at(&self, text: &str, takes_any: bool) -> Option<(usize, String)> {
        let is_start = |(folder, _): &&(String, Kind)| {
            text.strip_prefix(folder).is_some_and(|rest| !rest.starts_with(is_in_name))
        };
        let (start, kind) = match self.folders.iter().find(is_start) {
            Some((folder, kind)) => (folder.len(), *kind),
            None => (top_folder(text)?.len(), Kind::Common),
        };
        let ends_path = |c: char| c.is_whitespace() || "\"'`:,;()[]<>".contains(c);
        let inside = text[start..].split(ends_path).next()?;
        let parts: Vec<_> = inside.split(['/', '\\']).filter(|part| !part.is_empty()).collect();
        let is_temporary = parts.iter().any(|part| files::is_temporary(part));
        if kind == Kind::Common && !takes_any && !is_temporary {
            return None;
        }
        let replacement = match parts.last() {
            None if kind == Kind::Workspace => ".".into(),
            Some(_) if kind == Kind::Workspace && !is_temporary => parts.join("/"),
            Some(name) if !files::is_temporary(name) => format!("{ELSEWHERE}/{name}"),
            _ => ELSEWHERE.into(),
        };
        Some((start + inside.len(), replacement))
    }
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || "._-".contains(c)
}

/// The `/usr` of `/usr/lib`, if there is such a folder, or the `C:` of `C:\Python`.
fn top_folder(text: &str) -> Option<&str> {
    if let [b'A'..=b'Z', b':', b'\\', ..] = text.as_bytes() {
        return Some(&text[..2]);
    }
    let name = text.strip_prefix('/')?.split(|c| !is_in_name(c)).next()?;
    let (top, rest) = text.split_at(name.len() + 1);
    let is_named = name.starts_with(char::is_alphabetic) && rest.starts_with('/');
    // Rust names its library's files after the commit that it was built from.
    (is_named && (name == "rustc" || Path::new(top).is_dir())).then_some(top)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn paths() -> MachinePaths {
        MachinePaths::new(vec![
            ("/home/a b/cp".into(), Kind::Workspace),
            ("/home/a b/cp/target/ojkit".into(), Kind::Ours),
            ("/home/a b".into(), Kind::Common),
            ("/scratch/".into(), Kind::Common),
        ])
    }

    #[test]
    #[cfg(unix)]
    fn stderr_keeps_no_path_of_the_machine() {
        for (printed, pinned) in [
            ("File \"/home/a b/cp/a.py\", line 1", "File \"a.py\", line 1"),
            ("panicked at /home/a b/cp/src/a.rs:3:5:", "panicked at src/a.rs:3:5:"),
            ("in /home/a b/cp\n", "in .\n"),
            ("/home/a b/cp2/a.py", ".../a.py"),
            ("/home/a b/cp/target/ojkit/running-x/a: no", ".../a: no"),
            ("at /home/a b/.cargo/registry/src/x/lib.rs:9", "at .../lib.rs:9"),
            ("File \"/usr/lib/python3.11/json/decoder.py\"", "File \".../decoder.py\""),
            ("at /rustc/598076/library/core/src/time.rs:1", "at .../time.rs:1"),
            ("at C:\\Python312\\Lib\\re.py:1", "at .../re.py:1"),
            ("1/2 a/usr/b /no-such/top / //", "1/2 a/usr/b /no-such/top / //"),
        ] {
            assert_eq!(paths().without_any(printed), pinned);
        }
    }

    #[test]
    fn an_output_keeps_the_paths_that_may_be_data() {
        let printed = "/usr/bin /home/a b/x /home/a b/cp/a.py /scratch/.ojkit-tmp-Ab1.d";
        assert_eq!(paths().without_ours(printed), "/usr/bin /home/a b/x a.py ...");
    }
}
