//! Sending to DOMjudge and other CLICS servers.

use super::{File, Poll, Receipt, Site, SiteVerdict, unless_not_sent};
use crate::model::note::{Fix, Note};
use crate::model::problem::Problem;
use crate::os::http::form::Body;
use crate::os::http::{Address, Client, escaped};
use crate::sites::contest_api::{self, Contest, ContestLanguage, Server};
use anyhow::{Result, bail, ensure};
use base64::Engine;
use serde::Deserialize;
use serde_json::{Value, json};
use std::io::{Cursor, Write};

pub struct Clics {
    pub contest: Contest,
    pub problem: contest_api::Problem,
    pub language: ContestLanguage,
    /// Of the files in that language.
    pub extension: String,
    was_over_at_upload: bool,
}

#[derive(Deserialize)]
struct Judgement {
    submission_id: Option<String>,
    judgement_type_id: Option<String>,
    simplified_judgement_type_id: Option<String>,
    current: Option<bool>,
    max_run_time: Option<f64>,
    /// A number, or one in a string.
    score: Option<Value>,
}

#[derive(Deserialize)]
struct JudgementType {
    id: String,
    name: String,
    solved: Option<bool>,
}

impl Clics {
    /// Finds the contest and the problem on the user's `server`, and a language for the first of
    /// `extensions` that has one.
    pub fn open(
        mut server: Server,
        problem: &Problem,
        id: Option<&str>,
        extensions: &[&str],
    ) -> Result<Clics> {
        let url = problem.config.url.as_deref().unwrap_or("");
        let origin = Server::parse(url).ok().filter(|origin| origin.is_same(&server));
        let mut names = Vec::new();
        if let Some(origin) = &origin {
            server.contest = origin.contest.clone().or(server.contest);
            names.extend(Address::parse(url)?.segment_after("problems"));
        }
        if names.is_empty() {
            names.push(problem.name.clone());
        }
        // DOMjudge's pages may hold a number of its own. Another site's letter says nothing here.
        names.extend(problem.config.letter.clone().filter(|_| url.is_empty() || origin.is_some()));
        let names = id.map_or(names, |id| vec![id.into()]);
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
        let problem = all.swap_remove(place);
        for &extension in extensions {
            if let Some(language) = contest.language(extension)? {
                let extension = extension.into();
                return Ok(Clics {
                    contest,
                    problem,
                    language,
                    extension,
                    was_over_at_upload: false,
                });
            }
        }
        bail!("the contest takes no file that ends in .{}", extensions.join(" or ."))
    }

    fn body(&self, file: &File) -> Result<Body> {
        let (name, problem, language) = (file.name(), &*self.problem.id, &*self.language.id);
        let start = file.language.main_class.as_ref().unwrap_or(&name);
        let entry_point = (self.language.entry_point_required == Some(true)).then_some(&**start);
        if self.contest.is_domjudge {
            let mut fields = vec![("problem", problem), ("language", language)];
            fields.extend(entry_point.map(|name| ("entry_point", name)));
            return Body::with_file(&fields, ("code[]", &name, &file.text));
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
        self.was_over_at_upload = self.contest.is_over();
        let sent = self.contest.post("submissions", &self.body(file)?);
        let reply = unless_not_sent(sent, &self.contest.client, &list)?;
        // A contest's or a problem's own list of languages is checked only now.
        let words = self.contest.client.words(&reply);
        if reply.status == 400
            && self.extension == "rs"
            && words.to_lowercase().contains("language")
        {
            bail!(
                Note::error(format!("{} refused it: {words}", address.host()))
                    .with_fix(Fix::AskForC)
            );
        }
        let made: Value = contest_api::parse_reply(&self.contest.client, &address, &reply)?;
        let id = match made.get("id").unwrap_or(&made) {
            Value::String(id) => id.clone(),
            Value::Number(id) => id.to_string(),
            _ => bail!("{} refused it: {words}", address.host()),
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
        let Ok(mut all) = serde_json::from_slice::<Vec<Judgement>>(body) else {
            return Ok(Poll::unknown("its reply is no list of judgements"));
        };
        // A server need not honour the filter.
        all.retain(|j| {
            j.current != Some(false) && j.submission_id.as_ref().is_none_or(|id| *id == receipt.id)
        });
        let Some(judgement) = all.pop() else {
            ensure!(
                !self.was_over_at_upload,
                "the contest is over, so the server tells no verdict"
            );
            return Ok(Poll::Pending("waiting".into()));
        };
        let Some(code) = judgement.judgement_type_id.or(judgement.simplified_judgement_type_id)
        else {
            return Ok(Poll::Pending("judging".into()));
        };
        let types: Vec<JudgementType> = self.contest.get("judgement-types").unwrap_or_default();
        let known = types.into_iter().find(|known| known.id == code);
        let mut facts =
            Vec::from_iter(judgement.max_run_time.map(|seconds| format!("{seconds} s")));
        let score =
            judgement.score.and_then(|it| it.as_f64().or_else(|| it.as_str()?.parse().ok()));
        facts.extend(score.map(|score| format!("score {score}")));
        Ok(Poll::Done(SiteVerdict {
            is_accepted: known.as_ref().and_then(|known| known.solved).unwrap_or(code == "AC"),
            name: self
                .contest
                .client
                .safe(&known.map_or(code.clone(), |known| format!("{code}, {}", known.name))),
            facts,
            details: String::new(),
        }))
    }
}
