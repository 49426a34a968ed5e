//! The user's `.netrc`, which holds a login for each host.

use crate::files;
use anyhow::Result;
use std::path::PathBuf;

#[derive(Debug, Default, PartialEq)]
pub struct Login {
    pub user: String,
    pub password: String,
}

pub fn login_for(host: &str) -> Result<Option<Login>> {
    let home = std::env::home_dir().unwrap_or_default();
    let stated = std::env::var_os("NETRC").map(PathBuf::from);
    let mut paths = stated.into_iter().chain([".netrc", "_netrc"].map(|name| home.join(name)));
    match paths.find(|path| path.is_absolute() && path.is_file()) {
        Some(path) => Ok(find(&files::read_text(&path)?, host)),
        None => Ok(None),
    }
}

/// The entry `default` is for no host in particular, so it is never used.
fn find(text: &str, host: &str) -> Option<Login> {
    let mut words = words(text).into_iter();
    let mut found: Option<Login> = None;
    while let Some(key) = words.next() {
        if found.is_some() && (key == "machine" || key == "default") {
            break;
        }
        let value = if key == "default" { None } else { words.next() }.unwrap_or_default();
        match (&*key, &mut found) {
            ("machine", _) if value.eq_ignore_ascii_case(host) => found = Some(Login::default()),
            ("login" | "user", Some(login)) => login.user = value,
            ("password", Some(login)) => login.password = value,
            _ => {}
        }
    }
    found
}

/// Without comments and macros. A word in double quotes may hold spaces and escapes.
fn words(text: &str) -> Vec<String> {
    let (mut all, mut in_macro) = (Vec::<String>::new(), false);
    for line in text.lines().map(str::trim) {
        in_macro = (in_macro && !line.is_empty()) || line.starts_with("macdef ");
        let mut chars = if in_macro { "" } else { line }.chars();
        while let Some(first) = chars.find(|c| !c.is_whitespace()) {
            // Keys and values take turns, and only a value may start with `#`.
            if first == '#' && all.iter().filter(|word| *word != "default").count() % 2 == 0 {
                break;
            }
            let is_quoted = first == '"';
            let mut word = String::from_iter((!is_quoted).then_some(first));
            while let Some(c) =
                chars.next().filter(|&c| if is_quoted { c != '"' } else { !c.is_whitespace() })
            {
                word.extend(if is_quoted && c == '\\' { chars.next() } else { Some(c) });
            }
            all.push(word);
        }
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_hosts_own_entry_is_found() {
        let text = "# machine a login no\nmachine b login x password #1 # old\nmacdef init\nmachine a\n\n\
            machine A\n\tlogin team\n\tpassword \"p \\\"w\"\ndefault login any password thing";
        let login = |user: &str, password: &str| {
            Some(Login { user: user.into(), password: password.into() })
        };
        assert_eq!(find(text, "a"), login("team", "p \"w"));
        assert_eq!(find(text, "b"), login("x", "#1"));
        assert_eq!(find(text, "c"), None);
    }
}
