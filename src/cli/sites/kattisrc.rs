//! The settings file that Kattis gives its users. No error quotes it, since it holds a token.

use crate::os::files;
use crate::os::http::Address;
use anyhow::{Context, Result, ensure};
use std::collections::HashMap;
use std::path::Path;

const SYSTEM_FILE: &str = "/usr/local/etc/kattisrc";

pub struct Kattisrc {
    pub username: String,
    /// `token`, `password` or both, by name.
    pub secrets: Vec<(&'static str, String)>,
    /// The site whose problems it is for.
    hostname: Option<String>,
    pub login: Address,
    pub submit: Address,
    pub submissions: Address,
}

type Values = HashMap<(String, String), String>;

impl Kattisrc {
    /// `None` if the user has none. Each Kattis site has its own accounts and problems, so for a
    /// problem on `host` the file must be that site's.
    pub fn load(host: Option<&str>) -> Result<Option<Kattisrc>> {
        let Some(host) = host else { return Kattisrc::read(".kattisrc") };
        let own_name = format!(".kattisrc-{host}");
        let found = match Kattisrc::read(&own_name)? {
            None => Kattisrc::read(".kattisrc")?,
            own => own,
        };
        if let Some(Kattisrc { hostname, submit, .. }) = &found {
            let stated = hostname.clone().unwrap_or(submit.host());
            ensure!(
                host.eq_ignore_ascii_case(&stated) || host == submit.host(),
                "the problem is on {host}, and your .kattisrc is for {stated}; save https://{host}/download/kattisrc as ~/{own_name}"
            );
        }
        Ok(found)
    }

    /// The system's file only adds to the user's.
    fn read(name: &str) -> Result<Option<Kattisrc>> {
        let own = std::env::home_dir().map(|home| home.join(name));
        let Some(own) = own.filter(|path| path.is_absolute() && path.is_file()) else {
            return Ok(None);
        };
        let mut values = Values::new();
        for path in [Path::new(SYSTEM_FILE), &own].into_iter().filter(|path| path.is_file()) {
            values.extend(parse(&files::read_text(path)?).with_context(|| files::shown(path))?);
        }
        Kattisrc::of(&values).map(Some).with_context(|| files::shown(&own))
    }

    fn of(values: &Values) -> Result<Kattisrc> {
        let get = |section: &str, key: &str| {
            values.get(&(section.into(), key.into())).filter(|value| !value.is_empty()).cloned()
        };
        let address = |key: &str, path: &str| {
            let usual = || Some(format!("https://{}/{path}", get("kattis", "hostname")?));
            let text = get("kattis", key).or_else(usual).context("[kattis] has no `hostname`")?;
            let address = Address::parse(&text).with_context(|| format!("`{key}`"))?;
            address.check_private().map(|()| address)
        };
        let secrets: Vec<_> = ["token", "password"]
            .into_iter()
            .filter_map(|key| Some((key, get("user", key)?)))
            .collect();
        ensure!(!secrets.is_empty(), "[user] has no `token`; download the file again from Kattis");
        Ok(Kattisrc {
            username: get("user", "username").context("[user] has no `username`")?,
            secrets,
            hostname: get("kattis", "hostname"),
            login: address("loginurl", "login")?,
            submit: address("submissionurl", "submit")?,
            submissions: address("submissionsurl", "submissions")?,
        })
    }
}

fn parse(text: &str) -> Result<Values> {
    let (mut values, mut section) = (Values::new(), String::new());
    for (index, line) in text.split(['\n', '\r']).map(str::trim).enumerate() {
        if let Some(name) = line.strip_prefix('[').and_then(|rest| rest.split(']').next()) {
            section = name.trim().to_lowercase();
        } else if !line.is_empty() && !line.starts_with(['#', ';']) {
            let pair = line.split_once([':', '=']);
            let (key, value) =
                pair.with_context(|| format!("line {}: expected `KEY: VALUE`", index + 1))?;
            let key = key.trim().to_lowercase();
            // Only a password can hold a space, so elsewhere a mark after one starts a comment.
            let mut comments = value.match_indices(['#', ';']).map(|(at, _)| at);
            let comment =
                comments.find(|&at| key != "password" && value[..at].ends_with([' ', '\t']));
            values.insert(
                (section.clone(), key),
                value[..comment.unwrap_or(value.len())].trim().into(),
            );
        }
    }
    Ok(values)
}

#[cfg(test)]
mod tests {
    use super::*;
    use ojkit::generate::Gen;

    #[test]
    fn fuzz_any_layout_gives_the_same_values_and_no_error_quotes_them() {
        for seed in 0..crate::fuzz_rounds(300) {
            let mut g = Gen::new(seed);
            let end = g.choose(&["\n", "\r", " \n\n", "\n; a = b\n"]);
            let sign = g.choose(&[":", ": ", " = ", "\t=\t"]);
            let comment = g.choose(&["", " # new", "\t; a: b"]);
            let lines = [
                "[User]".into(),
                format!("username{sign}a#1{comment}"),
                format!("password{sign}s3cret #é"),
                "[kattis]".into(),
                format!("hostname{sign}k.example{comment}"),
            ];
            let mut text = lines.join(end);
            let read = Kattisrc::of(&parse(&text).unwrap()).unwrap();
            assert_eq!([read.username, read.login.to_string()], ["a#1", "https://k.example/login"]);
            assert_eq!(read.secrets, [("password", "s3cret #é".into())]);

            let at = text.floor_char_boundary(g.range(0..=text.len()));
            text.insert(at, g.choose(&['\n', '[', ']', '=', '#', ' ', '@', 'é']));
            if let Err(error) = parse(&text).and_then(|values| Kattisrc::of(&values)) {
                assert!(!format!("{error:#}").contains("s3cret"), "{text}");
            }
        }
    }
}
