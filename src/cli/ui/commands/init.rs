//! `ojkit init`.

use super::Status;
use crate::engine::edit;
use crate::model::workspace::cargo::CargoPackage;
use crate::os::files;
use crate::ui::report::{self, say};
use anyhow::Result;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// The folder, which need not exist [default: .]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    /// Also write a GitHub Actions workflow that checks the snapshots; the workspace may exist
    #[arg(long)]
    ci: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let mut root = args.folder.clone().unwrap_or(".".into());
    if args.ci && args.folder.is_none() {
        root = CargoPackage::around(&std::env::current_dir()?)?.map_or(root, |cargo| cargo.root);
    }
    if !args.ci || !root.join("Cargo.toml").exists() {
        make_workspace(&root)?;
    }
    if args.ci {
        let path = files::shown(&root.join(edit::WORKFLOW));
        match edit::add_workflow(&root)? {
            true => say!("Wrote {path}."),
            false => say!("{path} is up to date."),
        }
        say!(
            "It installs ojkit from the git address in the repository variable OJKIT_GIT; set that on GitHub."
        );
    }
    Ok(Status::Passed)
}

fn make_workspace(root: &Path) -> Result<()> {
    for path in edit::init(root)? {
        report::note(format!("{} was there already, and stays as it is", files::shown(&path)));
    }
    say!("Made a workspace in {}, with the example a_plus_b.", files::shown(root));
    say!(
        "Inside it, start a round with `ojkit live`, or add a problem with `ojkit new NAME` or `ojkit import PATH`."
    );
    Ok(())
}
