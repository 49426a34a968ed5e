//! A contest's problems, limits and samples, from DOMjudge or another CLICS server.

use crate::model::note::{Fix, Note};
use crate::model::problem::config::check_mebibytes;
use crate::model::profile::Profiles;
use crate::model::settings::Settings;
use crate::model::workspace::Workspace;
use crate::os::files;
use crate::os::http::escaped;
use crate::readers::archive::Package;
use crate::readers::{Imported, plain};
use crate::sites::contest_api::{Contest, Problem, Server};
use anyhow::{Context, Result, bail, ensure};

const PROFILE: &str = "domjudge";
const USUAL_MEMORY_MIB: f64 = 2048.0;
const USUAL_OUTPUT_MIB: f64 = 8.0;

pub fn read(workspace: &Workspace, address: &str) -> Result<Vec<Imported>> {
    let mut server = Server::parse(address)?;
    let own = Server::of_user(&workspace.settings.send)?.filter(|own| own.is_same(&server));
    if let Some(site) = Profiles::load(Some(&workspace.root))?.for_url(address)
        && own.is_none()
    {
        bail!(
            Note::error(format!("ojkit downloads nothing from {}", site.name))
                .with_fix(Fix::Listen)
        );
    }
    server.contest = server.contest.or(own.as_ref().and_then(|own| own.contest.clone()));
    let mut contest = server.open()?;
    let problems: Vec<Problem> = contest.get("problems")?;
    ensure!(!problems.is_empty(), "the contest shows no problems yet");
    let rust = contest.language("rs")?;
    let samples = download_samples(&mut contest)?;

    let mut all = Vec::new();
    for problem in problems {
        let mut imported = Imported::new(problem.name.as_ref().unwrap_or(&problem.label));
        let own_files = samples.as_ref().map(|samples| samples.inside(&problem.label));
        let cases = own_files.map(|files| files.filtered(|name| !name.contains('/')));
        if let Some(found) = cases.and_then(|cases| plain::read(&cases, &problem.label).ok()) {
            imported.cases = found.cases;
        }
        let usual = |mib| contest.is_domjudge.then_some(mib);
        imported.set_limits(problem.time_limit, problem.memory_limit.or(usual(USUAL_MEMORY_MIB)));
        if contest.is_domjudge && imported.cases.is_empty() {
            imported.note("the server gives no sample for it, as for any interactive problem");
        }
        let config = &mut imported.config;
        config.url =
            Some(contest.address(&format!("problems/{}", escaped(&problem.id)))?.to_string());
        config.judge = Some(PROFILE.into());
        (config.contest, config.letter) = (Some(contest.name.clone()), Some(problem.label));
        let output_limit =
            problem.output_limit.or(usual(USUAL_OUTPUT_MIB)).map(|mib| mib.ceil() as u64);
        config.output_limit = output_limit.filter(|&mib| check_mebibytes(mib).is_ok());
        config.compiler_args =
            rust.as_ref().map(|rust| rust.compiler_arguments()).unwrap_or_default();
        config.compiler_version = rust.as_ref().and_then(|rust| rust.rust_version());
        all.push(imported);
    }
    all[0].note("the server tells no checker or tolerance; see each statement");
    if contest.is_domjudge {
        all[0].note(format!(
            "DOMjudge tells only the time limits; its usual {USUAL_MEMORY_MIB} MiB of memory and {USUAL_OUTPUT_MIB} MiB of output are assumed"
        ));
    }
    if rust.is_none() {
        all[0].note("the contest has Rust switched off, so what is sent there is C");
    }
    if own.is_none() {
        let settings = Settings::shown_path();
        all[0].note(format!(
            "to send there, put `server = \"{}\"` under [send] in {settings}",
            server.api
        ));
    }
    Ok(all)
}

/// `None` from a server that has no samples, since the specification knows none.
fn download_samples(contest: &mut Contest) -> Result<Option<Package>> {
    let address = contest.address("samples.zip")?;
    let reply = contest.client.get(&address)?;
    if !reply.is_success() {
        ensure!(
            reply.status == 404 || !contest.is_domjudge,
            "{address} refused: {}",
            contest.client.words(&reply)
        );
        return Ok(None);
    }
    let folder = files::temporary_folder(&std::env::temp_dir())?;
    let zip = folder.path().join("samples.zip");
    files::create(&zip, &reply.body)?;
    Package::of_zip(&zip).map(Some).context("samples.zip")
}
