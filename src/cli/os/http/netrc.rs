//! The user's `.netrc`, which holds a login for each host.

use crate::os::files;
use anyhow::Result;
use std::path::PathBuf;
use std::str::Chars;

const KEYS: [&str; 5] = ["machine", "login", "user", "password", "account"];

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

/// A host's last entry counts, as for DOMjudge's client. The entry `default` is for no host in
/// particular, so it is never used.
fn find(text: &str, host: &str) -> Option<Login> {
    let (mut found, mut is_its_entry) = (None, false);
    for (key, value) in pairs(text) {
        match (&*key, found.as_mut().filter(|_| is_its_entry)) {
            ("machine", _) if value.eq_ignore_ascii_case(host) => {
                (found, is_its_entry) = (Some(Login::default()), true)
            }
            ("machine" | "default", _) => is_its_entry = false,
            ("login" | "user", Some(Login { user, .. })) => *user = value,
            ("password", Some(login)) => login.password = value,
            _ => {}
        }
    }
    found
}

/// Each key with its value, without comments and macros. Any other word gets an empty value.
fn pairs(text: &str) -> Vec<(String, String)> {
    let (mut pairs, mut key, mut in_macro) = (Vec::new(), None, false);
    for line in text.split(['\n', '\r']).map(str::trim) {
        in_macro = (in_macro && !line.is_empty()) || line.starts_with("macdef ");
        let mut chars = if in_macro { "" } else { line }.chars();
        while let Some(word) = next_word(&mut chars) {
            match key.take() {
                Some(key) => pairs.push((key, word)),
                None if word.starts_with('#') => break,
                None if KEYS.contains(&&*word) => key = Some(word),
                None => pairs.push((word, String::new())),
            }
        }
    }
    pairs
}

/// One in double quotes may hold spaces and escapes.
fn next_word(chars: &mut Chars) -> Option<String> {
    let first = chars.find(|c| !c.is_whitespace())?;
    if first != '"' {
        return Some([first].into_iter().chain(chars.take_while(|c| !c.is_whitespace())).collect());
    }
    let mut word = String::new();
    while let Some(c) = chars.next().filter(|&c| c != '"') {
        word.extend(if c == '\\' { chars.next() } else { Some(c) });
    }
    Some(word)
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
        assert_eq!(find(&format!("{text}\nmachine b login y password 2"), "b"), login("y", "2"));
    }

    #[test]
    fn fuzz_any_password_is_read_in_any_layout() {
        for seed in 0..crate::fuzz_rounds(300) {
            let mut g = ojkit::generate::Gen::new(seed);
            let len = g.range(0..=5);
            let password =
                g.vec(len, |g| g.choose(&["a", "é", "#", " ", "\"", "\\", "machine"])).concat();
            let quoted = format!("\"{}\"", password.replace('\\', r"\\").replace('"', "\\\""));
            let mut text =
                g.choose(&["", "stray\n", "# machine h\r", "machine g login h\n"]).to_string();
            for word in ["machine", "h", "login", "u", "password", &quoted, "default", "login", "v"]
            {
                text += word;
                text += g.choose(&[" ", "\t", "\n", "\r", " \n\n  "]);
            }
            assert_eq!(find(&text, "h"), Some(Login { user: "u".into(), password }), "{text:?}");
        }
    }
}
