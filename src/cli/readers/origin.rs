//! Which contest a problem belongs to, and under which letter.

use crate::model::names;
use url::Url;

/// What a source says besides the address and the title.
#[derive(Clone, Default)]
pub struct Hints {
    /// Competitive Companion's "Judge - Contest".
    pub group: Option<String>,
    /// Set if it came as one of several problems of a contest.
    pub batch: Option<Batch>,
}

#[derive(Clone)]
pub struct Batch {
    pub id: String,
    pub size: u64,
    /// From 1. Only the listener sees the order.
    pub position: Option<u64>,
}

#[derive(Default)]
pub struct Origin {
    pub contest: Option<String>,
    pub letter: Option<String>,
    /// The address in a form that is the same by whichever way the problem was opened.
    pub key: Option<String>,
    /// Whether `key` is known to stand for one problem, and not for a page with several.
    pub is_exact: bool,
}

impl Origin {
    pub fn of(url: Option<&str>, title: &str, hints: &Hints) -> Origin {
        let parsed = url.and_then(|url| Url::parse(url).ok());
        let mut origin = match parsed.as_ref().and_then(PageAddress::of) {
            Some(address) => address.origin(title),
            None => Origin { key: url.map(String::from), ..Origin::default() },
        };
        origin.letter = origin.letter.or_else(|| letter_in_title(title));
        if origin.contest.is_none() && (origin.letter.is_some() || hints.batch.is_some()) {
            origin.contest = contest_in_hints(hints);
        }
        origin.contest = origin.contest.map(|contest| names::from_title(&contest));
        if origin.letter.is_none() {
            origin.letter = hints.batch.as_ref().and_then(|batch| batch.position).map(nth_letter);
        }
        origin
    }

    fn exact(contest: String, letter: String) -> Origin {
        let key = Some(format!("{contest} {letter}").to_lowercase());
        Origin { contest: Some(contest), letter: Some(letter), key, is_exact: true }
    }
}

fn contest_in_hints(hints: &Hints) -> Option<String> {
    let group = hints.group.as_deref().unwrap_or("contest");
    if let Some((_judge, contest)) = group.split_once(" - ") {
        return Some(contest.into());
    }
    // The judge's name alone would put all of its contests together.
    let id = &hints.batch.as_ref()?.id;
    Some(format!("{group} {}", String::from_iter(id.chars().take(4))))
}

fn nth_letter(position: u64) -> String {
    match u8::try_from(position) {
        Ok(position @ 1..=26) => char::from(b'A' + position - 1).into(),
        _ => position.to_string(),
    }
}

/// The letter in "D1. Name", "A - Name", "Problem A: Name" or "Problem 2. Name".
pub fn letter_in_title(title: &str) -> Option<String> {
    let title = title.trim();
    let labelled = title.strip_prefix("Problem ").or(title.strip_prefix("Задача "));
    let rest = labelled.unwrap_or(title);
    let end = rest.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(rest.len());
    let (word, after) = rest.split_at(end);
    let is_set_off = [". ", ": ", " - ", " – ", ") "].iter().any(|mark| after.starts_with(mark));
    let fits = match labelled {
        Some(_) => (is_set_off || after.is_empty()) && (is_letter(word) || is_short_number(word)),
        None => is_set_off && is_letter(word),
    };
    fits.then(|| word.into())
}

/// `A`, `D1`, or AtCoder's `Ex`.
fn is_letter(word: &str) -> bool {
    match word.as_bytes() {
        [b'A'..=b'Z'] | b"Ex" => true,
        [b'A'..=b'Z', ..] => is_short_number(&word[1..]),
        _ => false,
    }
}

fn is_short_number(word: &str) -> bool {
    word.len() <= 2 && is_number(word)
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

struct PageAddress<'a> {
    host: String,
    /// The parts of the path, and then those of the fragment.
    path: Vec<&'a str>,
    query: Vec<(String, String)>,
}

impl<'a> PageAddress<'a> {
    fn of(url: &'a Url) -> Option<PageAddress<'a>> {
        let host = url.host_str()?.trim_start_matches("www.").to_string();
        let parts = url.path().split('/').chain(url.fragment().unwrap_or("").split('/'));
        let mut query = Vec::from_iter(url.query_pairs().into_owned());
        query.retain(|(key, _)| key != "locale" && key != "lang");
        Some(PageAddress { host, path: parts.filter(|part| !part.is_empty()).collect(), query })
    }

    /// `atcoder` for atcoder.jp, and `hdu` for acm.hdu.edu.cn.
    fn site(&self) -> &str {
        let mut labels = self.host.rsplit('.').skip(1);
        let is_suffix = |label: &str| ["ac", "co", "com", "edu", "net", "org"].contains(&label);
        labels.find(|label| !is_suffix(label)).unwrap_or(&self.host)
    }

    fn origin(&self, title: &str) -> Origin {
        let known = match self.site() {
            "codeforces" | "codeforc" => self.on_codeforces(title),
            "atcoder" => self.on_atcoder(title),
            _ => None,
        };
        known.unwrap_or_else(|| {
            let contest = self.contest();
            let last = self.path.last().filter(|last| contest.is_some() && is_letter(last));
            Origin {
                letter: letter_in_title(title).or(last.map(|last| last.to_string())),
                key: Some(format!("{}/{}?{:?}", self.host, self.path.join("/"), self.query)),
                contest,
                is_exact: matches!((self.site(), &self.path[..]), ("cses", [_, "task", _])),
            }
        })
    }

    fn on_codeforces(&self, title: &str) -> Option<Origin> {
        let (number, letter) = match self.path[..] {
            [.., "contest" | "gym", number, "problem", letter]
            | [.., "problem" | "gymProblem", number, letter] => (number, letter.to_uppercase()),
            [.., "contest" | "gym", number, "problems"] => (number, letter_in_title(title)?),
            _ => return None,
        };
        // The first problem can also be opened as `0`.
        let letter = letter_in_title(title).filter(|_| letter == "0").unwrap_or(letter);
        Some(Origin::exact(format!("cf{number}"), letter))
    }

    fn on_atcoder(&self, title: &str) -> Option<Origin> {
        let ["contests", contest, ref rest @ ..] = self.path[..] else { return None };
        let ["tasks", task] = rest else {
            let letter = letter_in_title(title)?;
            return Some(Origin::exact(contest.into(), letter));
        };
        // The title comes first: task arc070_d is problem F. A contest may borrow others' tasks.
        let (owner, suffix) = task.rsplit_once('_').unwrap_or_default();
        let is_own = owner.replace('-', "_") == contest.replace('-', "_");
        Some(Origin {
            contest: Some(contest.into()),
            letter: letter_in_title(title).or(is_own.then(|| suffix.to_uppercase())),
            key: Some(format!("{contest}/{task}")),
            is_exact: true,
        })
    }

    fn contest(&self) -> Option<String> {
        let is_label = |part: &str| ["contest", "contests"].contains(&part);
        let is_id = |part: &str| !is_label(part) && !part.contains('.') && part != "archive";
        let in_path = self.path.windows(2).find(|pair| is_label(pair[0]) && is_id(pair[1]));
        let in_query =
            self.query.iter().find(|(key, _)| ["cid", "contest", "contestId"].contains(&&**key));
        let id = match (self.site(), &self.path[..]) {
            ("codechef", [id, "problems", _]) => id,
            ("cses", [id, "task", _]) if is_number(id) => id,
            _ => in_path.map(|pair| pair[1]).or(in_query.map(|(_, id)| &**id))?,
        };
        if id.is_empty() || id.contains('%') {
            return None;
        }
        let starts_with_letter = id.starts_with(|c: char| c.is_ascii_alphabetic());
        Some(if starts_with_letter { id.into() } else { format!("{}{id}", self.site()) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(url: &str, title: &str, hints: &Hints) -> String {
        let origin = Origin::of(Some(&format!("https://{url}")), title, hints);
        format!("{}/{}", origin.contest.unwrap_or_default(), origin.letter.unwrap_or_default())
    }

    #[test]
    fn addresses_and_titles_give_contest_and_letter() {
        for (url, title, expected) in [
            ("codeforces.com/contest/2051/problem/D1", "Easy", "cf2051/D1"),
            ("m1.codeforces.com/problemset/problem/2051/d1?locale=ru", "", "cf2051/D1"),
            ("codeforces.com/contest/2051/problems", "B. Journey", "cf2051/B"),
            ("codeforces.com/contest/2051/problem/0", "A. Exam", "cf2051/A"),
            ("codeforces.com/group/Xy/contest/219856/problem/A", "", "cf219856/A"),
            ("codeforces.com/gym/100524/problem/K", "", "cf100524/K"),
            ("atcoder.jp/contests/abc300/tasks/abc300_a", "", "abc300/A"),
            ("atcoder.jp/contests/arc070/tasks/arc070_d", "F - Honest", "arc070/F"),
            ("atcoder.jp/contests/abc300/tasks/abc300_h", "Ex - Fibonacci", "abc300/Ex"),
            ("atcoder.jp/contests/abs/tasks/abc086_a", "ABC086A - Product", "abs/"),
            ("open.kattis.com/contests/open21/problems/x", "Problem C - X", "open21/C"),
            ("vjudge.net/contest/480959#problem/G", "Divisor", "vjudge480959/G"),
            ("acm.hdu.edu.cn/contests/show.php?pid=1001&cid=26", "Sum", "hdu26/"),
            ("www.codechef.com/START100A/problems/ZOZ", "Magic", "start100a/"),
            ("cses.fi/241/task/A", "Code", "cses241/A"),
            ("cses.fi/problemset/task/1729", "A + B Problem", "/"),
        ] {
            assert_eq!(found(url, title, &Hints::default()), expected, "{url}");
        }
    }

    #[test]
    fn the_group_and_the_batch_fill_in_what_the_address_lacks() {
        let hints = |group: &str, position: Option<u64>| Hints {
            group: Some(group.into()),
            batch: position.map(|_| Batch { id: "9f3c-77".into(), size: 30, position }),
        };
        let url = "example.org/p?id=7";
        assert_eq!(found(url, "Problem 2. Cows", &hints("OJ - US Open", None)), "us_open/2");
        assert_eq!(found(url, "Cows", &hints("OJ - Problem Set", None)), "/");
        assert_eq!(found(url, "Cows", &hints("OJ - Cup 5", Some(3))), "cup_5/C");
        assert_eq!(found(url, "Cows", &hints("OJ", Some(27))), "oj_9f3c/27");
    }
}
