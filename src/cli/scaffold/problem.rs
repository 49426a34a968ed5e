//! A problem's source files.

use super::manifest::Manifest;
use super::{Draft, library};
use crate::problem::config::Config;
use crate::workspace::Workspace;
use crate::{files, text};
use anyhow::{Result, ensure};
use std::path::PathBuf;

pub const TEMPLATE: &str = "src/template.rs";
pub const SOLUTION: &str = include_str!("../templates/solution.rs");

pub fn personal_template() -> Result<Option<String>> {
    let path = files::settings_folder().map(|folder| folder.join("template.rs"));
    path.filter(|path| path.exists()).map(|path| files::read_text(&path)).transpose()
}

/// The workspace's, the user's, or the one of ours that the project's dependencies allow.
fn template(workspace: &Workspace) -> Result<String> {
    let own = workspace.root.join(TEMPLATE);
    if own.exists() {
        return files::read_text(&own);
    }
    let cargo = workspace.cargo()?;
    let ours = match (cargo.depends_on("ojkit"), cargo.depends_on("proconio")) {
        (true, true) => SOLUTION,
        (false, true) => include_str!("../templates/solution_proconio.rs"),
        _ => include_str!("../templates/solution_std.rs"),
    };
    Ok(personal_template()?.unwrap_or(ours.into()))
}

/// Also finds a bin that was added after `project` was read.
pub fn existing_source(workspace: &Workspace, name: &str) -> Option<PathBuf> {
    let known = workspace.problems().iter().filter(|bin| bin.name == name);
    let known = known.filter_map(|bin| Some(bin.source_path()?.to_path_buf()));
    let usual = [format!("src/bin/{name}.rs"), format!("src/bin/{name}/main.rs")];
    known.chain(usual.map(|path| workspace.root.join(path))).find(|path| path.exists())
}

/// Adds the bin unless it exists, with the problem's title and address at its top.
pub fn add_bin(
    workspace: &Workspace,
    name: &str,
    about: &Config,
    draft: &mut Draft,
) -> Result<PathBuf> {
    if let Some(source) = existing_source(workspace, name) {
        return Ok(source);
    }
    let comment = |line: &String| format!("// {}\n", text::visible(line));
    let heading: String = about.title.iter().chain(&about.url).map(comment).collect();
    let gap = if heading.is_empty() { "" } else { "\n" };
    let relative = format!("src/bin/{name}.rs");
    let path = workspace.root.join(&relative);
    draft.create(&path, format!("{heading}{gap}{}", template(workspace)?).as_bytes())?;
    let mut manifest = Manifest::open(&workspace.root)?;
    if !manifest.discovers_bins() {
        manifest.add_target("bin", name, &relative)?;
        manifest.save(draft)?;
    }
    Ok(path)
}

/// Adds the generators and references that are missing, and returns their paths. They are cargo
/// examples, so that each problem stays one bin.
pub fn add_stress(
    workspace: &Workspace,
    names: &[String],
    draft: &mut Draft,
) -> Result<Vec<PathBuf>> {
    let (mut manifest, mut added) = (Manifest::open(&workspace.root)?, Vec::new());
    for name in names {
        for (role, text) in [
            ("generator", include_str!("../templates/generator.rs")),
            ("reference", include_str!("../templates/reference.rs")),
        ] {
            let (example, relative) =
                (format!("{name}-{role}"), format!("src/stress/{name}/{role}.rs"));
            if workspace.example(&example).is_some() {
                continue;
            }
            let path = workspace.root.join(&relative);
            if !path.exists() {
                draft.create(&path, text.as_bytes())?;
            }
            manifest.add_target("example", &example, &relative)?;
            added.push(path);
        }
    }
    if added.is_empty() {
        return Ok(added);
    }
    let package = &workspace.cargo()?.package;
    let has_library = package.dependencies.iter().any(|d| d.name == "ojkit");
    if !has_library && package.name != "ojkit" {
        let folder = workspace.root.join(library::FOLDER);
        ensure!(
            !folder.exists(),
            "the generator library cannot go to {}, which exists",
            files::shown(&folder)
        );
        library::write(&workspace.root, draft)?;
        manifest.add_dev_dependency("ojkit", library::FOLDER);
        added.push(folder);
    }
    manifest.save(draft)?;
    Ok(added)
}
