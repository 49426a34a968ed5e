//! A client for the CLICS Contest API, which DOMjudge and other ICPC systems serve.

use crate::model::profile::minor_version;
use crate::model::settings::{Sending, Settings};
use crate::os::http::form::Body;
use crate::os::http::{Address, Client, Response, escaped, netrc};
use anyhow::{Context, Result, anyhow, bail};
use chrono::DateTime;
use serde::Deserialize;
use serde::de::DeserializeOwned;

/// By extension, where they differ from it.
const USUAL_IDS: [(&str, &str); 5] =
    [("rs", "rust"), ("py", "python3"), ("cc", "cpp"), ("js", "javascript"), ("kt", "kotlin")];

/// The root of a server's API, and the contest if the address named one.
#[derive(Clone)]
pub struct Server {
    pub api: Address,
    pub contest: Option<String>,
}

pub struct Contest {
    pub client: Client,
    pub id: String,
    /// What people call it.
    pub name: String,
    pub is_domjudge: bool,
    /// In seconds since 1970.
    end: Option<i64>,
    api: Address,
}

#[derive(Deserialize)]
struct Listed {
    id: String,
    /// Only DOMjudge has this.
    shortname: Option<String>,
    end_time: Option<String>,
}

#[derive(Deserialize)]
pub struct Problem {
    pub id: String,
    pub label: String,
    pub name: Option<String>,
    /// In seconds.
    pub time_limit: Option<f64>,
    /// In MiB, as is the next.
    pub memory_limit: Option<f64>,
    pub output_limit: Option<f64>,
    /// In KiB.
    pub code_limit: Option<f64>,
}

#[derive(Clone, Deserialize)]
pub struct ContestLanguage {
    pub id: String,
    #[serde(default)]
    extensions: Vec<String>,
    pub entry_point_required: Option<bool>,
    compiler: Option<Compiler>,
}

#[derive(Clone, Deserialize)]
struct Compiler {
    command: Option<String>,
    args: Option<String>,
    version: Option<String>,
}

impl Server {
    /// Takes the site's address, its API's, or that of a contest or a problem in the API.
    pub fn parse(text: &str) -> Result<Server> {
        let address = Address::parse(text)?;
        let segments: Vec<_> = address.path().split('/').filter(|part| !part.is_empty()).collect();
        let is_page = |part: &&str| ["contests", "team", "public", "jury", "login"].contains(part);
        let mut root =
            segments[..segments.iter().position(is_page).unwrap_or(segments.len())].to_vec();
        if !root.contains(&"api") && !segments.contains(&"contests") {
            root.push("api");
        }
        let path: String = root.iter().map(|part| format!("/{part}")).collect();
        let api = Address::parse(&format!("{}{path}/", address.origin()))?;
        Ok(Server { api, contest: address.segment_after("contests") })
    }

    /// The server in the user's settings, or in the variables of DOMjudge's own client.
    pub fn of_user(sending: &Sending) -> Result<Option<Server>> {
        let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        let Some(stated) = sending.server.clone().or(variable("SUBMITBASEURL")) else {
            return Ok(None);
        };
        let server = Server::parse(&stated).context("the server to send to")?;
        let contest = server.contest.or(sending.contest.clone()).or(variable("SUBMITCONTEST"));
        Ok(Some(Server { contest, ..server }))
    }

    /// Whether both lead to one system, which may serve its API as `api` and as `api/v4`.
    pub fn is_same(&self, other: &Server) -> bool {
        let root = |server: &Server| {
            (server.api.origin(), server.api.path().trim_end_matches("v4/").to_string())
        };
        root(self) == root(other)
    }

    /// With no entry in `.netrc` there is no login, since a site may admit teams by their address.
    pub fn open(&self) -> Result<Contest> {
        let mut client = Client::new(&self.api);
        if let Some(login) = netrc::login_for(&self.api.host())? {
            client.use_password(&login.user, &login.password);
        }
        let mut all: Vec<Listed> = read_json(&mut client, &self.api.join("contests")?)?;
        let name_of = |listed: &Listed| listed.shortname.clone().unwrap_or(listed.id.clone());
        let names = client.safe(&Vec::from_iter(all.iter().map(name_of)).join(", "));
        if let Some(wanted) = &self.contest {
            let is_wanted = |name: &String| {
                [name, &escaped(name)].iter().any(|n| n.eq_ignore_ascii_case(wanted))
            };
            all.retain(|listed| {
                is_wanted(&listed.id) || listed.shortname.as_ref().is_some_and(is_wanted)
            });
        }
        let (origin, settings) = (self.api.origin(), Settings::shown_path());
        match (&all[..], &self.contest) {
            ([listed], _) | ([listed, ..], Some(_)) => Ok(Contest {
                client,
                id: listed.id.clone(),
                name: name_of(listed),
                is_domjudge: listed.shortname.is_some(),
                end: listed
                    .end_time
                    .as_deref()
                    .and_then(|time| Some(DateTime::parse_from_rfc3339(time).ok()?.timestamp())),
                api: self.api.clone(),
            }),
            _ if names.is_empty() => bail!("{origin} shows no contest"),
            (_, Some(wanted)) => bail!("{origin} has no contest `{wanted}`; it has {names}"),
            (_, None) => bail!(
                "{origin} has several contests ({names}); set `contest` under [send] in {settings}"
            ),
        }
    }
}

fn read_json<T: DeserializeOwned>(client: &mut Client, address: &Address) -> Result<T> {
    let reply = client.get(address)?;
    parse_reply(client, address, &reply)
}

pub fn parse_reply<T: DeserializeOwned>(
    client: &Client,
    address: &Address,
    reply: &Response,
) -> Result<T> {
    match reply.status {
        _ if reply.is_success() => serde_json::from_slice(&reply.body).map_err(|_| {
            anyhow!(
                "{address} does not answer as a CLICS server would: {}",
                crate::os::text::shorten(&client.words(reply), 300)
            )
        }),
        401 => bail!(
            "{} refused the login: {}; check the entry for {} in ~/.netrc",
            address.origin(),
            client.words(reply),
            address.host()
        ),
        _ => bail!("{address} refused: {}", client.words(reply)),
    }
}

impl Contest {
    pub fn address(&self, path: &str) -> Result<Address> {
        self.api.join(&format!("contests/{}/{path}", escaped(&self.id)))
    }

    /// A page of DOMjudge's site.
    pub fn page(&self, path: &str) -> Option<String> {
        let site = self.api.to_string().rsplit_once("/api/")?.0.to_string();
        self.is_domjudge.then(|| format!("{site}/{path}"))
    }

    pub fn get<T: DeserializeOwned>(&mut self, path: &str) -> Result<T> {
        let address = self.address(path)?;
        read_json(&mut self.client, &address)
    }

    pub fn post(&mut self, path: &str, body: &Body) -> Result<Response> {
        let address = self.address(path)?;
        self.client.post(&address, body)
    }

    /// DOMjudge then stores an upload, and never tells its verdict.
    pub fn is_over(&self) -> bool {
        self.is_domjudge && self.end.is_some_and(|end| self.client.servers_time() >= end)
    }

    /// In KiB. DOMjudge tells it for the whole site, and not with each problem.
    pub fn source_limit(&mut self) -> Option<f64> {
        let address = self.api.join("config").ok().filter(|_| self.is_domjudge)?;
        read_json::<serde_json::Value>(&mut self.client, &address).ok()?["sourcesize_limit"]
            .as_f64()
    }

    /// The language for files with this extension.
    pub fn language(&mut self, extension: &str) -> Result<Option<ContestLanguage>> {
        let mut all: Vec<ContestLanguage> = self.get("languages")?;
        // C++ often lists `c` too, after its own extensions.
        let place = |l: &ContestLanguage| {
            let listed =
                l.extensions.iter().position(|own| own.trim_start_matches('.') == extension);
            // Before 2021 the specification listed no extensions, and had only its usual ids.
            let usual =
                USUAL_IDS.iter().find(|(own, _)| *own == extension).map_or(extension, |it| it.1);
            listed.or((l.extensions.is_empty() && l.id == usual).then_some(0))
        };
        all.retain(|language| place(language).is_some());
        Ok(all.into_iter().min_by_key(place))
    }
}

impl ContestLanguage {
    /// The version in words such as "rustc 1.63.0".
    pub fn rust_version(&self) -> Option<String> {
        let words = self.compiler.as_ref()?.version.as_ref()?.split_whitespace();
        let mut numbers = words.filter(|word| word.chars().all(|c| c.is_ascii_digit() || c == '.'));
        numbers.find(|word| minor_version(word).is_some()).map(String::from)
    }

    /// The arguments that the site gives its compiler, as far as it tells them.
    pub fn compiler_arguments(&self) -> Vec<String> {
        let Some(Compiler { command, args, .. }) = &self.compiler else { return Vec::new() };
        let line = Vec::from_iter(command.iter().chain(args).cloned()).join(" ");
        let words = shlex::split(&line).unwrap_or_default();
        words.into_iter().skip_while(|word| !word.starts_with('-')).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_address_of_a_site_leads_to_its_api() {
        for (text, api, contest) in [
            ("https://a.example", "https://a.example/api/", None),
            ("https://a.example/dj/team/problems", "https://a.example/dj/api/", None),
            (
                "https://a.example/api/v4/contests/c/problems/p",
                "https://a.example/api/v4/",
                Some("c"),
            ),
            ("https://a.example/contests/c", "https://a.example/", Some("c")),
        ] {
            let server = Server::parse(text).unwrap();
            assert_eq!((&*server.api.to_string(), server.contest.as_deref()), (api, contest));
        }
    }
}
