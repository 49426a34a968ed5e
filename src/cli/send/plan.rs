//! Choosing where a problem's file goes.

use super::clics::Clics;
use super::command::OwnCommand;
use super::kattis::Kattis;
use super::kattisrc::Kattisrc;
use super::{File, Progress, Site, Verdict, send_to};
use crate::problem::Problem;
use crate::remote::clics::Server;
use crate::settings::Settings;
use crate::site::{self, Profiles};
use crate::submit::{self, Language};
use crate::text::visible;
use crate::workspace::Workspace;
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

pub struct Plan {
    /// How the file must be made and proved for this judge.
    pub options: submit::Options,
    /// In bytes.
    size_limit: Option<usize>,
    pub wait: Duration,
    sender: Sender,
}

/// Whether the user has a way to send this problem. It asks no server.
pub fn is_set_up(workspace: &Workspace, problem: &Problem, judge: Option<&str>) -> bool {
    // A fault in the user's files is theirs to hear of, when they send.
    !matches!(route(workspace, problem, judge), Ok((_, None)))
}

/// The profile's name, and the way to that judge.
fn route(
    workspace: &Workspace,
    problem: &Problem,
    flag: Option<&str>,
) -> Result<(String, Option<Route>)> {
    let (sending, url) = (&workspace.settings.send, problem.config.url.as_deref());
    let profiles = Profiles::load(Some(&workspace.root))?;
    let by_url = url.and_then(|url| profiles.for_url(url)).map(|profile| &*profile.name);
    let judge = flag.or(problem.config.judge.as_deref()).or(by_url).unwrap_or(site::DEFAULT);
    let command = |name: &str| sending.commands.get(name).cloned().map(Route::Command);
    if let Some(own) = command(judge) {
        return Ok((judge.into(), Some(own)));
    }
    // With no address, a package or a hand-made problem may be for either.
    let is_open = flag.is_none() && url.is_none() && [site::DEFAULT, KATTIS].contains(&judge);
    let server = Server::of_user(sending)?.filter(|server| match url.map(Server::parse) {
        _ if flag.is_some() => flag == Some(DOMJUDGE) || (judge != KATTIS && is_from(server, url)),
        Some(_) => is_from(server, url),
        None => is_open || judge == DOMJUDGE,
    });
    let kattis = if is_open || judge == KATTIS { Kattisrc::load()? } else { None };
    let named =
        |usual: &str| if is_open || judge == site::DEFAULT { usual } else { judge }.to_string();
    Ok(match (server, kattis) {
        (Some(_), Some(_)) if is_open => {
            bail!(
                "both Kattis and a contest server are set up; choose with --judge {KATTIS} or --judge {DOMJUDGE}"
            )
        }
        (Some(server), _) => (named(DOMJUDGE), Some(Route::Clics(server))),
        (None, Some(kattis)) => (named(KATTIS), Some(Route::Kattis(Box::new(kattis)))),
        (None, None) => (judge.into(), command("default")),
    })
}

fn is_from(server: &Server, url: Option<&str>) -> bool {
    url.and_then(|url| Server::parse(url).ok()).is_some_and(|origin| origin.is_same(server))
}

impl Plan {
    /// A contest server is asked for its problems and languages here; nothing is uploaded.
    /// `id` is the problem's name on the judge, where that cannot be told.
    pub fn new(
        workspace: &Workspace,
        problem: &Problem,
        mut options: submit::Options,
        id: Option<&str>,
    ) -> Result<Plan> {
        let (judge, route) = route(workspace, problem, options.judge.as_deref())?;
        let route = route.with_context(|| how_to_set_up(&judge))?;
        let mut size_limit = None;
        let sender = match route {
            Route::Command(line) => {
                Sender::Command(OwnCommand::new(&line, problem.config.url.as_deref())?)
            }
            Route::Kattis(settings) => Sender::Site(Box::new(Kattis::new(*settings, problem, id))),
            Route::Clics(server) => {
                let site = Clics::open(server, problem, id, options.language == Some(Language::C))?;
                if site.takes_rust {
                    options.compiler_arguments = site.language.compiler_arguments();
                } else {
                    options.language = Some(Language::C);
                }
                size_limit = site.problem.code_limit.map(|kib| (kib * 1024.0) as usize);
                Sender::Site(Box::new(site))
            }
        };
        let wait = Duration::from_secs(
            workspace.settings.send.wait.unwrap_or(DEFAULT_WAIT_SECONDS).into(),
        );
        options.judge = Some(judge);
        Ok(Plan { options, size_limit, wait, sender })
    }

    /// Completes "Send it ...?".
    pub fn describe(&self) -> String {
        visible(match &self.sender {
            Sender::Site(site) => format!("to {}", site.describe()),
            Sender::Command(command) => format!("with `{}`", command.line),
        })
    }

    /// An error means that there is no verdict. `on_terminal` lets the user's own command talk to them.
    pub fn send(
        self,
        file: &File,
        on_terminal: bool,
        tell: &mut dyn FnMut(Progress),
    ) -> Result<Verdict> {
        if let Some(limit) = self.size_limit.filter(|&limit| file.text.len() > limit) {
            bail!(
                "the file has {} bytes, and the site takes {limit}; try --minify",
                file.text.len()
            );
        }
        match self.sender {
            Sender::Site(mut site) => send_to(&mut *site, file, self.wait, tell),
            Sender::Command(command) => command.run(file, on_terminal),
        }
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
