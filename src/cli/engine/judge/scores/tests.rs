use super::*;
use crate::engine::judge::results::{CaseResult, ProblemResult};
use crate::os::formats::parse_toml;
use ojkit::generate::Gen;

/// Each case is `NAME`, then `!` if it is wrong, then `=POINTS` or `*SHARE` for Kattis's files.
fn judged(toml: &str, cases: &str) -> Result<ProblemResult, String> {
    let name = |word: &str| word.split(['!', '=', '*']).next().unwrap().to_string();
    let names: Vec<_> = cases.split(' ').map(name).collect();
    let scoring = Scoring::of(&parse_toml(toml).unwrap(), &names);
    let mut result = ProblemResult::default();
    for (word, name) in cases.split(' ').zip(names) {
        let verdict = if word.contains('!') { Verdict::WrongAnswer } else { Verdict::Accepted };
        let raw_score =
            |sign, kind| Some(RawScore { value: word.split_once(sign)?.1.parse().ok()?, kind });
        let raw_score =
            raw_score('=', ScoreKind::ScoreFile).or(raw_score('*', ScoreKind::MultiplierFile));
        let group = scoring.groups_of_case[&name].first().map(|&at| &scoring.groups[at]);
        let score = scoring.earned(&name, group, verdict, raw_score)?;
        result.cases.push(CaseResult { name, verdict, raw_score, score, ..CaseResult::default() });
    }
    scoring.tally(&mut result);
    result.error.clone().map_or(Ok(result), |error| Err(error.text))
}

#[track_caller]
fn total(toml: &str, cases: &str) -> f64 {
    judged(toml, cases).unwrap().score.unwrap()
}

fn one_group(keys: &str) -> String {
    format!("groups.a = {{ {keys} }}")
}

#[test]
fn each_way_of_scoring_adds_up() {
    for (keys, cases, expected) in [
        ("points = 30", "a/1 a/2", 30.0),
        ("points = 30", "a/1 a/2! other", 0.0),
        ("points = 100, scoring = 'sum'", "a/1 a/2 a/3", 100.0),
        ("points = 40, scoring = 'sum'", "a/1 a/2! a/3*0.5 a/4=2", 17.0),
        ("points = 40, scoring = 'min'", "a/1 a/2*0.5 a/3=30", 20.0),
        ("points = 40, scoring = 'min'", "a/1 a/2!", 0.0),
        ("points = 40, scoring = 'max'", "a/1=7 a/2!", 7.0),
        ("points = 40, scoring = 'average'", "a/1 a/2!", 20.0),
        ("scoring = 'sum'", "a/1=1000 a/2! a/3=0.5", 1000.5),
        ("points = 3, scoring = 'sum', stops_at_failure = true", "a/1 a/2! a/3", 1.0),
        ("points = 5, cases = ['x*', 'y']", "x1 y yy!", 5.0),
    ] {
        assert_eq!(total(&one_group(keys), cases), expected, "{keys}: {cases}");
    }
    let legacy = "groups.a.scoring = 'sum'\ncases.a.points = 2\ncases.'a/3'.points = 10";
    assert_eq!(total(legacy, "a/1 a/2=7 a/3 a/4!=9"), 19.0);
    assert_eq!(total("", "1=4 2! 3*0.5"), 4.5);
    assert_eq!(judged("", "1 2!").unwrap().score, None);
}

#[test]
fn a_failure_reaches_every_group_that_rests_on_it() {
    let toml = "[groups]
        sample = {}
        s = { points = 100, scoring = 'sum', needs = ['sample'] }
        's/a' = { points = 10 }
        's/b' = { points = 20, needs = ['s/a'] }
        's/c' = { points = 30, scoring = 'sum', needs = ['s/b'] }
        's/d' = { points = 40 }";
    assert_eq!(total(toml, "sample/1 s/a/1 s/b/1 s/c/1 s/d/1"), 100.0);
    assert_eq!(total(toml, "sample/1! s/a/1 s/b/1 s/c/1 s/d/1"), 0.0);
    let result = judged(toml, "sample/1 s/a/1! s/b/1 s/c/1 s/d/1").unwrap();
    assert_eq!((result.score, result.max_score), (Some(40.0), Some(100.0)));
    let blocked: Vec<_> = result.groups.iter().map(|group| group.blocked_by.as_deref()).collect();
    assert_eq!(blocked, [None, None, Some("s/a"), Some("s/b"), None, None]);
}

#[test]
fn a_score_that_the_rules_forbid_is_the_checkers_fault() {
    for (keys, cases, words) in [
        ("points = 9", "a/1=1", "all or nothing"),
        ("points = 9, scoring = 'sum'", "a/1=5 a/2", "above the case's maximum, 4.5"),
        ("points = 9, scoring = 'sum'", "a/1=-1", "negative"),
        ("points = 9, scoring = 'sum'", "a/1!=0", "rejected, and yet"),
        ("scoring = 'sum'", "a/1", "gave no score"),
        ("scoring = 'min'", "a/1*1", "gave a multiplier"),
    ] {
        let error = judged(&one_group(keys), cases).err().unwrap();
        assert!(error.contains(words), "{error}");
    }
    let toml = "groups.a = { points = 3, scoring = 'sum' }\ncases.a.points = 2";
    assert!(judged(toml, "a/1 a/2").err().unwrap().contains("earns 4, which is above"));
}

#[test]
fn fuzz_a_further_wrong_case_never_raises_the_total() {
    let rounds = crate::fuzz_rounds(300);
    let names = ["a", "a/b", "a/b/c", "a/d", "e", "f"];
    for seed in 0..rounds {
        let (mut g, mut toml, mut cases) = (Gen::new(seed), String::new(), Vec::new());
        for name in names {
            let scoring = g.choose(&["all", "sum", "min", "max", "average"]);
            let needs = g.vec(usize::from(seed % 2 == 0), |g| g.choose(&names));
            let points = 1000 / name.len().pow(3);
            toml += &format!(
                "groups.'{name}' = {{ points = {points}, scoring = '{scoring}', needs = {needs:?} }}\n"
            );
            for number in 0..g.range(0..=2) {
                cases.push(format!("{name}/{number}{}", g.choose(&["", "", "", "!"])));
            }
        }
        cases.push("e/last".into());
        let before = total(&toml, &cases.join(" "));
        let at = g.range(0..=cases.len() - 1);
        cases[at].push('!');
        let after = total(&toml, &cases.join(" "));
        assert!(0.0 <= after && after <= before && before <= 3000.0, "seed {seed}");
    }
}
