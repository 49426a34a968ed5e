//! Where a problem's file goes. Servers, secrets and commands come from the user's own files; a
//! problem only chooses among them.

use crate::model::note::{Fix, Note};
use crate::model::problem::Problem;
use crate::model::profile::{self, Profiles};
use crate::model::settings::{Sending, Settings};
use crate::model::workspace::Workspace;
use crate::os::http::Address;
use crate::sites::contest_api::Server;
use crate::sites::{BrowserJob, Kattisrc, Page};
use anyhow::{Result, ensure};

const KATTIS: &str = "kattis";
const DOMJUDGE: &str = "domjudge";

type Rule = fn(&Wish) -> Result<Option<Route>>;

/// The first that fits counts, and with none the user pastes. docs/sending.md has the same table.
const ROUTES: [Rule; 5] = [own_command, contest_server, kattis, extension, default_command];

pub enum Route {
    Command(String),
    Clics(Server),
    Kattis(Box<Kattisrc>),
    Browser(Box<BrowserJob>),
}

/// What the problem and the flags say of its judge.
pub struct Wish<'a> {
    sending: &'a Sending,
    url: Option<&'a str>,
    /// A profile's name.
    judge: String,
    /// The user chose it for this run.
    is_by_flag: bool,
}

fn own_command(wish: &Wish) -> Result<Option<Route>> {
    Ok(wish.sending.commands.get(&wish.judge).cloned().map(Route::Command))
}

fn contest_server(wish: &Wish) -> Result<Option<Route>> {
    let Some(server) = Server::of_user(wish.sending)? else { return Ok(None) };
    ensure!(
        !wish.is_open() || Kattisrc::load(None)?.is_none(),
        Note::error("both Kattis and a contest server are set up")
            .with_fix(Fix::ChooseJudge([KATTIS, DOMJUDGE]))
    );
    let is_from_it = wish.is_from(&server) && !(wish.is_by_flag && wish.judge == KATTIS);
    let is_meant_for_it = wish.judge == DOMJUDGE && (wish.is_by_flag || wish.url.is_none());
    Ok((wish.is_open() || is_from_it || is_meant_for_it).then_some(Route::Clics(server)))
}

fn kattis(wish: &Wish) -> Result<Option<Route>> {
    if !wish.is_open() && wish.judge != KATTIS {
        return Ok(None);
    }
    // A problem from a site that is surely no Kattis is sent there only because the user says so.
    let is_no_kattis = wish.url.and_then(Profiles::site_of).is_some_and(|site| site != KATTIS)
        || Server::of_user(wish.sending)?.is_some_and(|server| wish.is_from(&server));
    let page = wish.url.and_then(|url| Address::parse(url).ok()).filter(|_| !is_no_kattis);
    let settings = Kattisrc::load(page.map(|page| page.host()).as_deref())?;
    Ok(settings.map(|settings| Route::Kattis(Box::new(settings))))
}

fn extension(wish: &Wish) -> Result<Option<Route>> {
    let job = wish.url.and_then(|url| BrowserJob::new(wish.sending, url));
    Ok(job.map(|job| Route::Browser(Box::new(job))))
}

fn default_command(wish: &Wish) -> Result<Option<Route>> {
    Ok(wish.sending.commands.get("default").cloned().map(Route::Command))
}

impl<'a> Wish<'a> {
    pub fn of(
        workspace: &'a Workspace,
        problem: &'a Problem,
        flag: Option<&str>,
    ) -> Result<Wish<'a>> {
        let (profiles, url) =
            (Profiles::load(Some(&workspace.root))?, problem.config.url.as_deref());
        let by_url = url.and_then(|url| profiles.for_url(url)).map(|profile| &*profile.name);
        let judge = flag.or(problem.config.judge.as_deref()).or(by_url).unwrap_or(profile::DEFAULT);
        let sending = &workspace.settings.send;
        Ok(Wish { sending, url, judge: judge.into(), is_by_flag: flag.is_some() })
    }

    pub fn route(&self) -> Result<Option<Route>> {
        ROUTES.iter().find_map(|rule| rule(self).transpose()).transpose()
    }

    /// The name of the profile that the file is made for, on its way along `route`.
    pub fn judge(&self, route: &Route) -> String {
        match route {
            Route::Clics(_) if self.is_open() || self.judge == profile::DEFAULT => DOMJUDGE.into(),
            Route::Kattis(_) => KATTIS.into(),
            _ => self.judge.clone(),
        }
    }

    /// A package or a hand-made problem may be meant for Kattis or for a contest server.
    fn is_open(&self) -> bool {
        !self.is_by_flag && self.url.is_none() && [profile::DEFAULT, KATTIS].contains(&&*self.judge)
    }

    fn is_from(&self, server: &Server) -> bool {
        self.url.and_then(|url| Server::parse(url).ok()).is_some_and(|it| it.is_same(server))
    }

    pub fn how_to_set_up(&self) -> String {
        let (settings, judge) = (Settings::shown_path(), &self.judge);
        let fitting =
            self.url.and_then(Page::of).map_or(Vec::new(), |it| BrowserJob::extensions_for(&it));
        let extension = match fitting[..] {
            [] => String::new(),
            [only] => format!("`extension = \"{}\"` under [send], or ", only.name()),
            [one, other, ..] => {
                format!(
                    "`extension = \"{}\"` or `\"{}\"` under [send], or ",
                    one.name(),
                    other.name()
                )
            }
        };
        match &**judge {
            KATTIS => {
                let page = self.url.and_then(|url| Address::parse(url).ok());
                let host = page.map_or("open.kattis.com".into(), |page| page.host());
                format!(
                    "there is no ~/.kattisrc; download it from https://{host}/download/kattisrc"
                )
            }
            DOMJUDGE => format!(
                "this problem's server is not set up; put its address as `server` under [send] in {settings}"
            ),
            _ => format!(
                "no way to send this problem to `{judge}` is set up; put {extension}your command for it under [send.commands] in {settings}"
            ),
        }
    }
}
