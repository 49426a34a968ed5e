//! What a problem's address says, on the sites that only a browser can send to.

use crate::model::profile::Profiles;
use crate::os::http::Address;

/// Each part is safe to put into an address.
#[derive(Debug, PartialEq)]
pub enum Page {
    Codeforces {
        /// What comes before the contest's number, such as `gym` or `group/x/contest`.
        section: String,
        contest: u64,
        index: String,
    },
    AtCoder {
        contest: String,
        task: String,
    },
    Cses {
        /// `problemset`, or a contest's number.
        section: String,
        task: String,
    },
    Luogu {
        problem: String,
        /// Inside a contest, a file counts only if it is sent with this.
        contest: Option<u64>,
    },
}

impl Page {
    pub fn of(url: &str) -> Option<Page> {
        let (address, site) = (Address::parse(url).ok()?, Profiles::site_of(url)?);
        let parts = Vec::from_iter(address.path().split('/').filter(|part| !part.is_empty()));
        let on_codeforces = |section: &[&str], contest: &str, index: &str| {
            let (section, contest) = (section.join("/"), contest.parse().ok()?);
            Some(Page::Codeforces { section, contest, index: index.into() })
        };
        match (&*site, &parts[..]) {
            ("codeforces", ["problemset", "gymProblem", contest, index]) => {
                on_codeforces(&["gym"], contest, index)
            }
            ("codeforces", [section @ .., "problem", contest, index])
                if matches!(section, ["problemset"] | ["problemsets", "acmsguru"]) =>
            {
                on_codeforces(section, contest, index)
            }
            ("codeforces", [section @ .., contest, "problem", index])
                if matches!(
                    section,
                    ["contest" | "gym"]
                        | ["group", _, "contest"]
                        | ["edu", "course", _, "lesson", _, _, "practice", "contest"]
                ) =>
            {
                on_codeforces(section, contest, index)
            }
            ("atcoder", &["contests", contest, "tasks", task]) => {
                Some(Page::AtCoder { contest: contest.into(), task: task.into() })
            }
            ("cses", &[section, "task", task]) => {
                Some(Page::Cses { section: section.into(), task: task.into() })
            }
            ("luogu", &["problem", problem]) => {
                let contest = address.in_query("contestId").and_then(|id| id.parse().ok());
                Some(Page::Luogu { problem: problem.into(), contest })
            }
            _ => None,
        }
    }

    /// Its address on the site's main host, since the extensions work on no mirror.
    pub fn address(&self) -> String {
        match self {
            Page::Codeforces { section, contest, index } if section.starts_with("problemset") => {
                format!("https://codeforces.com/{section}/problem/{contest}/{index}")
            }
            Page::Codeforces { section, contest, index } => {
                format!("https://codeforces.com/{section}/{contest}/problem/{index}")
            }
            Page::AtCoder { contest, task } => {
                format!("https://atcoder.jp/contests/{contest}/tasks/{task}")
            }
            Page::Cses { section, task } => format!("https://cses.fi/{section}/task/{task}"),
            Page::Luogu { problem, contest } => {
                let query = contest.map_or(String::new(), |id| format!("?contestId={id}"));
                format!("https://www.luogu.com.cn/problem/{problem}{query}")
            }
        }
    }

    /// Where the user reads a verdict that no API tells.
    pub fn own_submissions(&self) -> Option<String> {
        let Page::AtCoder { contest, .. } = self else { return None };
        Some(format!("https://atcoder.jp/contests/{contest}/submissions/me"))
    }
}

#[cfg(test)]
mod tests {
    use super::Page;

    #[test]
    fn only_a_problems_own_page_on_a_known_site_counts() {
        let main = |url: &str| Page::of(url).map(|page| page.address());
        for url in [
            "https://codeforces.com/contest/2051/problem/D1",
            "https://codeforces.com/problemset/problem/144/C",
            "https://codeforces.com/problemsets/acmsguru/problem/99999/100",
            "https://codeforces.com/group/aB3/contest/7/problem/A",
            "https://codeforces.com/edu/course/2/lesson/4/1/practice/contest/273169/problem/A",
            "https://atcoder.jp/contests/abc300/tasks/abc300_a",
            "https://cses.fi/problemset/task/1068",
            "https://www.luogu.com.cn/problem/P1001?contestId=5",
        ] {
            assert_eq!(main(url).as_deref(), Some(url));
        }
        let gym = main("http://m1.codeforces.com/problemset/gymProblem/102/B/?locale=en#x");
        assert_eq!(gym.unwrap(), "https://codeforces.com/gym/102/problem/B");
        for url in [
            "https://codeforces.com/contest/2051",
            "https://codeforces.com/contest/x/problem/A",
            "https://codeforces.com.example/contest/1/problem/A",
            "https://example.org/codeforces.com/contest/1/problem/A",
        ] {
            assert_eq!(main(url), None, "{url}");
        }
    }
}
