//! Sending to Kattis, as its own command-line client does.

use super::file::name_in_form;
use super::kattisrc::Kattisrc;
use super::{File, Poll, Receipt, Site, SiteVerdict, unless_not_sent};
use crate::model::problem::Problem;
use crate::model::settings::Sending;
use crate::os::http::form::Body;
use crate::os::http::{Address, Client};
use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

const RUNNING: u32 = 5;
const ACCEPTED: u32 = 16;

pub struct Kattis {
    settings: Kattisrc,
    sending: Sending,
    client: Client,
    problem: String,
    /// `contest` or `assignment`, and its name.
    within: Option<(&'static str, String)>,
}

#[derive(Deserialize)]
struct Status {
    status_id: u32,
    testcase_index: Option<u32>,
    row_html: Option<String>,
    feedback_html: Option<String>,
}

impl Kattis {
    pub fn new(
        settings: Kattisrc,
        sending: &Sending,
        problem: &Problem,
        id: Option<&str>,
    ) -> Kattis {
        let page = problem.config.url.as_deref().and_then(|url| Address::parse(url).ok());
        let after = |name| page.as_ref()?.segment_after(name);
        let within = after("contests").map(|name| ("contest", name));
        let mut client = Client::new(&settings.login);
        for (_, secret) in &settings.secrets {
            client.hide(secret);
        }
        Kattis {
            settings,
            sending: sending.clone(),
            client,
            problem: id
                .map(String::from)
                .or(after("problems"))
                .or(after("challenge"))
                .unwrap_or(problem.name.to_lowercase()),
            within: within.or(after("assignments").map(|name| ("assignment", name))),
        }
    }

    fn log_in(&mut self) -> Result<()> {
        let Kattisrc { username, secrets, login, .. } = &self.settings;
        let mut fields = vec![("user", &**username), ("script", "true")];
        fields.extend(secrets.iter().map(|(name, secret)| (*name, &**secret)));
        let mut reply = self.client.post(login, &Body::form(&fields))?;
        // Its own client follows these, without the form.
        let target = reply.location.as_ref().and_then(|location| login.join(location).ok());
        if let (301..=303, Some(target)) = (reply.status, target)
            && target.origin() == login.origin()
        {
            reply = self.client.get(&target)?;
        }
        let advice = match reply.status {
            200 => return Ok(()),
            403 => "download ~/.kattisrc again",
            _ => "check `loginurl` in ~/.kattisrc",
        };
        bail!("{} refused the login: {}; {advice}", login.host(), self.client.words(&reply))
    }
}

impl Site for Kattis {
    fn describe(&self) -> String {
        let Kattisrc { username, submit, .. } = &self.settings;
        format!("the problem `{}` on {}, as {username}", self.problem, submit.host())
    }

    fn upload(&mut self, file: &File) -> Result<Receipt> {
        let language = name_in_form(&self.sending, "kattis", &file.language.name)?;
        self.log_in()?;
        let mut fields = vec![("submit", "true"), ("submit_ctr", "2"), ("script", "true")];
        fields.extend([
            ("language", language.as_str().context("Kattis's languages are names")?),
            ("problem", &self.problem),
            ("mainclass", file.language.main_class.as_deref().unwrap_or("")),
            ("tag", ""),
        ]);
        fields.extend(self.within.as_ref().map(|(kind, name)| (*kind, &**name)));
        let body = Body::with_file(&fields, ("sub_file[]", &file.name(), &file.text))?;
        let list = self.settings.submissions.to_string();
        let reply =
            unless_not_sent(self.client.post(&self.settings.submit, &body), &self.client, &list)?;
        // A refusal can come with the status 200, so only an id shows success.
        let text = String::from_utf8_lossy(&reply.body);
        let after = text.split_once("Submission ID: ").map_or("", |(_, after)| after);
        let id: String = after.chars().take_while(char::is_ascii_digit).collect();
        let host = self.settings.submit.host();
        ensure!(
            reply.is_success() && !id.is_empty(),
            "{host} refused it: {}",
            self.client.words(&reply)
        );
        Ok(Receipt { page: Some(format!("{}/{id}", list.trim_end_matches('/'))), id })
    }

    fn client(&mut self) -> &mut Client {
        &mut self.client
    }

    fn status_address(&self, receipt: &Receipt) -> Result<Address> {
        Address::parse(&format!("{}?json", receipt.page.as_deref().unwrap_or("")))
    }

    fn read_status(&mut self, _: &Receipt, body: &[u8]) -> Result<Poll> {
        let Ok(status) = serde_json::from_slice::<Status>(body) else {
            return Ok(Poll::unknown("its reply is no status"));
        };
        let name = match status.status_id {
            0..=2 | 4 => return Ok(Poll::Pending("waiting".into())),
            3 => return Ok(Poll::Pending("compiling".into())),
            RUNNING => {
                let done = status.testcase_index.unwrap_or(0);
                return Ok(Poll::Pending(format!("running, {done} done")));
            }
            6 => "Judge Error".into(),
            8 => "Compile Error".into(),
            9 => "Run Time Error".into(),
            10 => "Memory Limit Exceeded".into(),
            11 => "Output Limit Exceeded".into(),
            12 => "Time Limit Exceeded".into(),
            13 => "Illegal Function".into(),
            14 => "Wrong Answer".into(),
            ACCEPTED => "Accepted".into(),
            other => format!("Status {other}"),
        };
        let row = status.row_html.unwrap_or_default();
        let cell = |kind: &str| {
            let inside = row.split_once(&format!("data-type=\"{kind}\""))?.1.split_once('>')?.1;
            Some(self.client.text_of_html(&inside.split("</td").next()?.replace("&nbsp;", " ")))
        };
        let mut facts = Vec::from_iter(cell("cpu").filter(|time| !time.is_empty()));
        let score = cell("status")
            .and_then(|text| Some(text.split_once('(')?.1.split_once(')')?.0.to_string()));
        facts.extend(
            score
                .filter(|score| score.parse::<f64>().is_ok())
                .map(|score| format!("score {score}")),
        );
        if let (9..=14, Some(case)) = (status.status_id, status.testcase_index) {
            facts.push(format!("after {}", crate::os::text::plural(case as usize, "case")));
        }
        let details = self.client.text_of_html(&status.feedback_html.unwrap_or_default());
        Ok(Poll::Done(SiteVerdict {
            is_accepted: status.status_id == ACCEPTED,
            name,
            facts,
            details,
        }))
    }
}
