//! `ojkit judges`.

use super::Status;
use crate::model::profile::{Fact, JudgeCrate, Profile, Profiles, UNLIMITED_STACK_MIB};
use crate::os::text::visible;
use crate::ui::here;
use crate::ui::report::{STRONG, say};
use anyhow::Result;
use std::collections::BTreeMap;

/// The table gives the number of crates where there are more.
const CRATES_IN_A_ROW: usize = 4;

#[derive(clap::Args)]
pub struct Args {
    /// Show this judge's facts with their sources
    name: Option<String>,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = here::workspace().ok();
    let profiles = Profiles::load(workspace.as_ref().map(|workspace| &*workspace.root))?;
    match &args.name {
        Some(name) => show_facts(profiles.get(name)?),
        None => show_table(&profiles),
    }
    Ok(Status::Passed)
}

fn show_facts(profile: &Profile) {
    fn show<T>(key: &str, fact: &Option<Fact<T>>, describe: impl Fn(&T) -> String) {
        if let Some(fact) = fact {
            say!("  {key}: {}\n    source: {}", visible(describe(fact)), visible(fact.origin()));
        }
    }
    say!("{STRONG}{}{STRONG:#}", visible(profile.title.as_ref().unwrap_or(&profile.name)));
    show("rust", &profile.rust, String::clone);
    show("edition", &profile.edition, String::clone);
    show("size limit", &profile.size_limit, |bytes| format!("{bytes} bytes"));
    show("stack size", &profile.stack_size, |&size| match size {
        UNLIMITED_STACK_MIB.. => "unlimited".into(),
        _ => format!("{size} MiB"),
    });
    show("crates", &profile.crates, list_crates);
    show("function", &profile.function, String::clone);
    show("cfg", &profile.cfg, |names| names.join(", "));
    show("defines", &profile.defines, |names| names.join(", "));
    show("env", &profile.env, |variables| {
        Vec::from_iter(variables.iter().map(|(name, value)| format!("{name}={value}"))).join(", ")
    });
    show("Java's class", &profile.java_class, String::clone);
    let yes_or_no = |&yes: &bool| if yes { "yes" } else { "no" }.into();
    show("takes Rust", &profile.takes_rust, yes_or_no);
    show("needs the libraries' addresses", &profile.needs_addresses, yes_or_no);
    if let Some(note) = &profile.note {
        say!("  {}", visible(note));
    }
}

fn show_table(profiles: &Profiles) {
    fn cell<T>(fact: &Option<Fact<T>>, describe: impl Fn(&T) -> String) -> String {
        fact.as_deref().map_or("?".into(), |value| visible(describe(value)))
    }
    say!(
        "{STRONG}{:17} {:7} {:8} {:14} crates{STRONG:#}",
        "judge",
        "rust",
        "edition",
        "size limit"
    );
    for (name, profile) in &profiles.0 {
        let name = visible(name);
        if !profile.takes_rust() {
            say!("{name:17} takes no Rust; it gets C");
            continue;
        }
        let rust = cell(&profile.rust, String::clone);
        let edition = cell(&profile.edition, String::clone);
        let size = cell(&profile.size_limit, |bytes| format!("{bytes} bytes"));
        let mut crates = cell(&profile.crates, |crates| match crates.len() {
            ..=CRATES_IN_A_ROW => list_crates(crates),
            count => format!("{count} crates"),
        });
        if let Some(function) = profile.function() {
            crates += &format!(" (calls fn {})", visible(function));
        }
        say!("{name:17} {rust:7} {edition:8} {size:14} {crates}");
    }
    say!("\n? is unknown. `ojkit judges NAME` gives the source and date of each fact.");
}

fn list_crates(crates: &BTreeMap<String, JudgeCrate>) -> String {
    let describe = |(name, theirs): (&String, &JudgeCrate)| match theirs.features() {
        [] => format!("{name} {}", theirs.version()),
        features => format!("{name} {} (with {})", theirs.version(), features.join(" ")),
    };
    if crates.is_empty() {
        "none".into()
    } else {
        Vec::from_iter(crates.iter().map(describe)).join(", ")
    }
}
