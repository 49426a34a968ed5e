//! Sending to DOMjudge and other CLICS servers.

use super::{File, Poll, Receipt, Site, SiteVerdict, unless_not_sent};
use crate::model::note::{Fix, Note};
use crate::model::problem::Problem;
use crate::os::http::form::Body;
use crate::os::http::{Address, Client, escaped};
use crate::sites::contest_api::{self, Contest, ContestLanguage, Server};
use anyhow::{Context, Result, bail};
use base64::Engine;
use serde::Deserialize;
use serde_json::{Value, json};
use std::io::{Cursor, Write};

pub struct Clics {
    contest: Contest,
    pub problem: contest_api::Problem,
    /// Rust, or else C.
    pub language: ContestLanguage,
    pub takes_rust: bool,
}

#[derive(Deserialize)]
struct Judgement {
    submission_id: Option<String>,
    judgement_type_id: Option<String>,
    simplified_judgement_type_id: Option<String>,
    current: Option<bool>,
    max_run_time: Option<f64>,
}

#[derive(Deserialize)]
struct JudgementType {
    id: String,
    name: String,
    solved: Option<bool>,
}

impl Clics {
    /// Finds the contest, the problem and the language on the user's `server`.
    pub fn open(
        mut server: Server,
        problem: &Problem,
        id: Option<&str>,
        wants_c: bool,
    ) -> Result<Clics> {
        let mut names = Vec::from_iter(id.map(String::from));
        let url = problem.config.url.as_deref().unwrap_or("");
        if let Some(origin) = Server::parse(url).ok().filter(|origin| origin.is_same(&server)) {
            server.contest = origin.contest.or(server.contest);
            names.extend(Address::parse(url)?.segment_after("problems"));
        }
        if names.is_empty() {
            names.push(problem.name.clone());
            // A letter from another site's contest says nothing about this one.
            names.extend(problem.config.letter.clone().filter(|_| url.is_empty()));
        } else {
            names.truncate(1);
        }
        let mut contest = server.open()?;
        let mut all: Vec<contest_api::Problem> = contest.get("problems")?;
        let place = |name: &String| {
            let is =
                |own: &str| [own, &escaped(own)].iter().any(|own| own.eq_ignore_ascii_case(name));
            all.iter().position(|p| is(&p.id)).or(all.iter().position(|p| is(&p.label)))
        };
        let Some(place) = names.iter().find_map(place) else {
            let labels = Vec::from_iter(all.iter().map(|p| &*p.label)).join(", ");
            let labels = contest.client.safe(&labels);
            let text = format!("the contest has no problem `{}`", names[0]);
            bail!(Note::error(text).with_fix(Fix::ChooseId { among: labels }));
        };
        let rust = if wants_c { None } else { contest.language("rs")? };
        let takes_rust = rust.is_some();
        let language = match rust {
            Some(rust) => rust,
            None => contest.language("c")?.context("the contest takes neither Rust nor C")?,
        };
        Ok(Clics { contest, problem: all.swap_remove(place), language, takes_rust })
    }

    fn body(&self, file: &File) -> Result<Body> {
        let (name, problem, language) = (file.name(), &*self.problem.id, &*self.language.id);
        let entry_point = (self.language.entry_point_required == Some(true)).then_some(&*name);
        if self.contest.is_domjudge {
            let mut fields = vec![("problem", problem), ("language", language)];
            fields.extend(entry_point.map(|name| ("entry_point", name)));
            return Body::with_file(&fields, ("code[]", &name, file.text));
        }
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        zip.start_file(&name, zip::write::SimpleFileOptions::default())?;
        zip.write_all(file.text.as_bytes())?;
        let data = base64::engine::general_purpose::STANDARD.encode(zip.finish()?.into_inner());
        let mut submission =
            json!({"problem_id": problem, "language_id": language, "files": [{"data": data}]});
        if let Some(name) = entry_point {
            submission["entry_point"] = name.into();
        }
        Ok(Body::json(&submission))
    }
}

impl Site for Clics {
    fn describe(&self) -> String {
        let host = self.contest.address("").map_or(String::new(), |address| address.host());
        let words = format!("problem {} of {} on {host}", self.problem.label, self.contest.name);
        self.contest.client.safe(&words)
    }

    fn upload(&mut self, file: &File) -> Result<Receipt> {
        let address = self.contest.address("submissions")?;
        let list = self.contest.page("team").unwrap_or(address.to_string());
        let sent = self.contest.post("submissions", &self.body(file)?);
        let reply = unless_not_sent(sent, &self.contest.client, &list)?;
        let made: Value = contest_api::parse_reply(&self.contest.client, &address, &reply)?;
        let id = match made.get("id").unwrap_or(&made) {
            Value::String(id) => id.clone(),
            Value::Number(id) => id.to_string(),
            _ => bail!("{} refused it: {}", address.host(), self.contest.client.words(&reply)),
        };
        Ok(Receipt { page: self.contest.page(&format!("team/submission/{}", escaped(&id))), id })
    }

    fn client(&mut self) -> &mut Client {
        &mut self.contest.client
    }

    fn status_address(&self, receipt: &Receipt) -> Result<Address> {
        self.contest.address(&format!("judgements?submission_id={}", escaped(&receipt.id)))
    }

    fn read_status(&mut self, receipt: &Receipt, body: &[u8]) -> Result<Poll> {
        let mut all: Vec<Judgement> =
            serde_json::from_slice(body).ok().context("its reply is no list of judgements")?;
        // A server need not honour the filter.
        all.retain(|j| {
            j.current != Some(false) && j.submission_id.as_ref().is_none_or(|id| *id == receipt.id)
        });
        let Some(judgement) = all.pop() else { return Ok(Poll::Pending("waiting".into())) };
        let Some(code) = judgement.judgement_type_id.or(judgement.simplified_judgement_type_id)
        else {
            return Ok(Poll::Pending("judging".into()));
        };
        let types: Vec<JudgementType> = self.contest.get("judgement-types").unwrap_or_default();
        let known = types.into_iter().find(|known| known.id == code);
        Ok(Poll::Done(SiteVerdict {
            is_accepted: known.as_ref().and_then(|known| known.solved).unwrap_or(code == "AC"),
            name: self
                .contest
                .client
                .safe(&known.map_or(code.clone(), |known| format!("{code}, {}", known.name))),
            facts: Vec::from_iter(judgement.max_run_time.map(|seconds| format!("{seconds} s"))),
            details: String::new(),
        }))
    }
}
