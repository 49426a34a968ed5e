//! Choosing where a problem's file goes, and sending it there. Servers, secrets and commands come
//! from the user's own files; a problem only chooses among them.

use super::{FileLanguage, Request};
use crate::engine::event::{Event, Observer, Stage};
use crate::model::note::{Fix, Note};
use crate::model::problem::Problem;
use crate::model::profile::{self, Profiles};
use crate::model::settings::Settings;
use crate::model::workspace::Workspace;
use crate::os::interrupt;
use crate::os::text::visible;
use crate::sites;
use crate::sites::contest_api::Server;
use crate::sites::{Clics, File, Kattis, Kattisrc, OwnCommand, Site, SiteVerdict};
use anyhow::{Context, Result, bail};
use std::time::Duration;

const KATTIS: &str = "kattis";
const DOMJUDGE: &str = "domjudge";
const DEFAULT_WAIT_SECONDS: u32 = 120;

enum Route {
    Kattis(Box<Kattisrc>),
    Clics(Server),
    Command(String),
}

enum Sender {
    Site(Box<dyn Site + Send>),
    Command(OwnCommand),
}

pub struct Destination {
    /// How the file must be made and proved for this judge.
    pub request: Request,
    /// In bytes.
    size_limit: Option<usize>,
    pub wait: Duration,
    sender: Sender,
}

/// Whether the user has a way to send this problem. It asks no server.
pub fn can_send(workspace: &Workspace, problem: &Problem, judge: Option<&str>) -> bool {
    // A fault in the user's files is theirs to hear of, when they send.
    !matches!(route(workspace, problem, judge), Ok((_, None)))
}

/// The profile's name, and the way to that judge. The first rule that fits counts.
fn route(
    workspace: &Workspace,
    problem: &Problem,
    flag: Option<&str>,
) -> Result<(String, Option<Route>)> {
    let (sending, url) = (&workspace.settings.send, problem.config.url.as_deref());
    let profiles = Profiles::load(Some(&workspace.root))?;
    let by_url = url.and_then(|url| profiles.for_url(url)).map(|profile| &*profile.name);
    let judge = flag.or(problem.config.judge.as_deref()).or(by_url).unwrap_or(profile::DEFAULT);
    let command = |name: &str| sending.commands.get(name).cloned().map(Route::Command);
    let kattis = || Ok::<_, anyhow::Error>(Kattisrc::load()?.map(|it| Route::Kattis(Box::new(it))));

    // 1. The user's own command for this judge.
    if let Some(own) = command(judge) {
        return Ok((judge.into(), Some(own)));
    }
    let server = Server::of_user(sending)?;
    // 2. A package or a hand-made problem has no address: whichever of the two is set up.
    if flag.is_none() && url.is_none() && [profile::DEFAULT, KATTIS].contains(&judge) {
        match (server, kattis()?) {
            (Some(_), Some(_)) => bail!(
                Note::error("both Kattis and a contest server are set up")
                    .with_fix(Fix::ChooseJudge([KATTIS, DOMJUDGE]))
            ),
            (Some(server), None) => return Ok((DOMJUDGE.into(), Some(Route::Clics(server)))),
            (None, Some(kattis)) => return Ok((KATTIS.into(), Some(kattis))),
            (None, None) => return Ok((judge.into(), command("default"))),
        }
    }
    // 3. The contest server, for what was imported from it or is meant for it.
    if let Some(server) = server {
        let origin = url.and_then(|url| Server::parse(url).ok());
        let is_from_it = origin.is_some_and(|it| it.is_same(&server)) && flag != Some(KATTIS);
        let is_meant_for_it = judge == DOMJUDGE && (flag.is_some() || url.is_none());
        if is_from_it || is_meant_for_it {
            let name = if judge == profile::DEFAULT { DOMJUDGE } else { judge };
            return Ok((name.into(), Some(Route::Clics(server))));
        }
    }
    // 4. Kattis, for its own problems.
    if judge == KATTIS
        && let Some(kattis) = kattis()?
    {
        return Ok((judge.into(), Some(kattis)));
    }
    // 5. The user's command for all other judges.
    Ok((judge.into(), command("default")))
}

impl Destination {
    /// A contest server is asked for its problems and languages here; nothing is uploaded.
    /// `id` is the problem's name on the judge, where that cannot be told.
    pub fn new(
        workspace: &Workspace,
        problem: &Problem,
        mut request: Request,
        id: Option<&str>,
    ) -> Result<Destination> {
        let (judge, route) = route(workspace, problem, request.judge.as_deref())?;
        let route = route.with_context(|| how_to_set_up(&judge))?;
        let mut size_limit = None;
        let sender = match route {
            Route::Command(line) => {
                Sender::Command(OwnCommand::new(&line, problem.config.url.as_deref())?)
            }
            Route::Kattis(settings) => Sender::Site(Box::new(Kattis::new(*settings, problem, id))),
            Route::Clics(server) => {
                let site =
                    Clics::open(server, problem, id, request.language == Some(FileLanguage::C))?;
                if site.takes_rust {
                    request.compiler_arguments = site.language.compiler_arguments();
                } else {
                    request.language = Some(FileLanguage::C);
                }
                size_limit = site.problem.code_limit.map(|kib| (kib * 1024.0) as usize);
                Sender::Site(Box::new(site))
            }
        };
        let wait = Duration::from_secs(
            workspace.settings.send.wait.unwrap_or(DEFAULT_WAIT_SECONDS).into(),
        );
        request.judge = Some(judge);
        Ok(Destination { request, size_limit, wait, sender })
    }

    /// Completes "Send it ...?".
    pub fn describe(&self) -> String {
        visible(match &self.sender {
            Sender::Site(site) => format!("to {}", site.describe()),
            Sender::Command(command) => format!("with `{}`", command.line),
        })
    }

    /// An error means that there is no verdict. `on_terminal` lets the user's own command talk to them.
    pub fn send(self, file: &File, on_terminal: bool, observer: Observer) -> Result<SiteVerdict> {
        if let Some(limit) = self.size_limit.filter(|&limit| file.text.len() > limit) {
            let text =
                format!("the file has {} bytes, and the site takes {limit}", file.text.len());
            bail!(Note::error(text).with_fix(Fix::Minify { only_libraries: false }));
        }
        let mut site = match self.sender {
            Sender::Site(site) => site,
            Sender::Command(command) => return command.run(file, on_terminal),
        };
        interrupt::check()?;
        let receipt = site.upload(file)?;
        observer(Event::Sent {
            id: &site.client().safe(&receipt.id),
            page: receipt.page.as_deref(),
        });
        let mut on_state = |state: &str| observer(Event::Stage(Stage::AwaitingVerdict(state)));
        sites::follow(&mut *site, &receipt, self.wait, &mut on_state)
    }
}

fn how_to_set_up(judge: &str) -> String {
    let settings = Settings::shown_path();
    match judge {
        KATTIS => {
            "there is no ~/.kattisrc; download it from https://open.kattis.com/download/kattisrc"
                .into()
        }
        DOMJUDGE => format!(
            "this problem's server is not set up; put its address as `server` under [send] in {settings}"
        ),
        _ => format!(
            "no way to send to `{judge}` is set up; name your command for it under [send.commands] in {settings}"
        ),
    }
}
