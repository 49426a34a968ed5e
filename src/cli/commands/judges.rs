//! `ojkit judges`.

use super::Status;
use crate::report::{STRONG, say};
use crate::site::{Fact, Profile, Profiles};
use crate::text::visible;
use crate::workspace::Workspace;
use anyhow::Result;

#[derive(clap::Args)]
pub struct Args {
    /// Show this judge's facts with their sources
    name: Option<String>,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = Workspace::find().ok();
    let profiles = Profiles::load(workspace.as_ref().map(|workspace| &*workspace.root))?;
    if let Some(name) = &args.name {
        let profile = profiles.get(name)?;
        say!("{STRONG}{}{STRONG:#}", visible(profile.title.as_ref().unwrap_or(name)));
        for (key, value, origin) in facts(profile).into_iter().flatten() {
            say!("  {key}: {}\n    source: {}", visible(value), visible(origin));
        }
        profile.note.iter().for_each(|note| say!("  {}", visible(note)));
        return Ok(Status::Passed);
    }
    say!(
        "{STRONG}{:17} {:7} {:8} {:14} crates{STRONG:#}",
        "judge",
        "rust",
        "edition",
        "size limit"
    );
    for (name, profile) in &profiles.0 {
        let [rust, edition, size, crates, function, ..] =
            facts(profile).map(|fact| fact.map_or("?".into(), |(_, value, _)| visible(value)));
        let form = if profile.function.is_some() {
            format!(" (calls fn {function})")
        } else {
            String::new()
        };
        match profile.takes_rust() {
            true => say!("{:17} {rust:7} {edition:8} {size:14} {crates}{form}", visible(name)),
            false => say!("{:17} takes no Rust", visible(name)),
        }
    }
    say!("\n? is unknown. `ojkit judges NAME` gives the source and date of each fact.");
    Ok(Status::Passed)
}

type Row = Option<(&'static str, String, String)>;

fn facts(profile: &Profile) -> [Row; 7] {
    fn row<T>(key: &'static str, fact: &Option<Fact<T>>, show: impl Fn(&T) -> String) -> Row {
        fact.as_ref().map(|fact| (key, show(fact), fact.origin()))
    }
    [
        row("rust", &profile.rust, String::clone),
        row("edition", &profile.edition, String::clone),
        row("size limit", &profile.size_limit, |bytes| format!("{bytes} bytes")),
        row("crates", &profile.crates, |crates| match crates.is_empty() {
            true => "none".into(),
            false => crates
                .iter()
                .map(|(name, version)| format!("{name} {version}"))
                .collect::<Vec<_>>()
                .join(", "),
        }),
        row("function", &profile.function, String::clone),
        row("cfg", &profile.cfg, |names| names.join(", ")),
        row("takes Rust", &profile.takes_rust, |&yes| if yes { "yes" } else { "no" }.into()),
    ]
}
