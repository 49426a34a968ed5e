//! A problem's source files.

use super::manifest::Manifest;
use super::{Draft, reading};
use crate::model::problem::config::Config;
use crate::model::workspace::Workspace;
use crate::os::{files, text};
use anyhow::Result;
use std::path::{Path, PathBuf};

pub const TEMPLATE: &str = "src/template.rs";
pub const SOLUTION: &str = include_str!("../../assets/templates/solution.rs");
const PROCONIO_SOLUTION: &str = include_str!("../../assets/templates/solution_proconio.rs");
const STD_SOLUTION: &str = include_str!("../../assets/templates/solution_std.rs");

pub fn personal_template() -> Result<Option<String>> {
    let path = files::settings_folder().map(|folder| folder.join("template.rs"));
    path.filter(|path| path.exists()).map(|path| files::read_text(&path)).transpose()
}

/// The workspace's, the user's, or the one of ours that the project's dependencies allow.
pub(super) fn template(workspace: &Workspace) -> Result<String> {
    let own = workspace.root.join(TEMPLATE);
    if own.exists() {
        return files::read_text(&own);
    }
    let cargo = workspace.cargo()?;
    let ours = match (cargo.depends_on("ojkit"), cargo.depends_on("proconio")) {
        (true, true) => SOLUTION,
        (false, true) => PROCONIO_SOLUTION,
        _ => STD_SOLUTION,
    };
    Ok(personal_template()?.unwrap_or(ours.into()))
}

/// What a built-in template reads with.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Template {
    Ojkit,
    Proconio,
    Std,
}

/// Makes it the workspace's. Returns where the former one is now, unless that was built in too.
pub fn choose_template(root: &Path, template: Template) -> Result<Option<PathBuf>> {
    const ALL: [&str; 3] = [SOLUTION, PROCONIO_SOLUTION, STD_SOLUTION];
    let (mut draft, path) = (Draft::locking(root)?, root.join(TEMPLATE));
    let mut copy = None;
    if path.exists() && !ALL.contains(&&*files::read_text(&path)?) {
        draft.move_to(&path, copy.insert(super::free_path(&path.with_extension("rs.orig"))))?;
    }
    draft.replace(&path, ALL[template as usize].as_bytes())?;
    draft.keep().map(|()| copy)
}

/// Also finds a bin that was added after `workspace` was read.
pub fn existing_source(workspace: &Workspace, name: &str) -> Option<PathBuf> {
    let known = workspace.named(name).and_then(|bin| bin.source_path()).map(Path::to_path_buf);
    let usual = [format!("src/bin/{name}.rs"), format!("src/bin/{name}/main.rs")];
    known.into_iter().chain(usual.map(|path| workspace.root.join(path))).find(|path| path.exists())
}

/// The comment at the top of a new bin: the problem's title and address.
pub fn heading(about: &Config) -> String {
    let comment = |line: &String| format!("// {}\n", text::visible(line));
    about.title.iter().chain(&about.url).map(comment).collect()
}

pub fn with_heading(heading: &str, code: &str) -> String {
    if heading.is_empty() { code.into() } else { format!("{heading}\n{code}") }
}

/// The whole file of a solution that a site calls as a function.
pub fn around_stub(workspace: &Workspace, stub: &str) -> String {
    let start = match &workspace.cargo {
        None => "",
        Some(cargo) if cargo.ojkit().is_some() => "ojkit::leetcode!();\n\n",
        Some(_) if stub.contains("struct Solution") => {
            "// The site has its own `main`.\nfn main() {}\n\n"
        }
        Some(_) => {
            "// The site has its own `main` and `Solution`.\nfn main() {}\npub struct Solution;\n\n"
        }
    };
    format!("{start}{stub}")
}

/// Adds the bin unless it exists.
pub fn add_bin(
    workspace: &Workspace,
    name: &str,
    about: &Config,
    draft: &mut Draft,
) -> Result<PathBuf> {
    if let Some(source) = existing_source(workspace, name) {
        return Ok(source);
    }
    let relative = format!("src/bin/{name}.rs");
    let path = workspace.root.join(&relative);
    draft.create(&path, with_heading(&heading(about), &template(workspace)?).as_bytes())?;
    reading::refresh_within(workspace, &workspace.samples(name), &path, draft)?;
    let mut manifest = Manifest::open(&workspace.root)?;
    if !manifest.discovers_bins() && !manifest.has_target("bin", name) {
        manifest.add_target("bin", name, &relative)?;
        manifest.save(draft)?;
    }
    Ok(path)
}

/// With no cargo package, a solution is a file at the top. It starts as the user's template for
/// its language, such as `template.cpp`, or else empty.
pub fn add_lone_source(path: &Path, draft: &mut Draft) -> Result<()> {
    let name = Path::new("template").with_extension(path.extension().unwrap_or_default());
    let template = files::settings_folder().map(|folder| folder.join(name));
    let text = match template.filter(|template| template.exists()) {
        Some(template) => files::read_text(&template)?,
        None if files::has_extension(path, "rs") => STD_SOLUTION.into(),
        None => String::new(),
    };
    draft.create(path, text.as_bytes())
}
