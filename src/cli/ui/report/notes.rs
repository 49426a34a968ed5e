//! Wording notes and their fixes.

use super::{BAD, STRONG, UNSURE};
use crate::model::note::{Fix, Level, Note};
use crate::model::problem::Setting;
use crate::model::settings::Settings;
use crate::os::text::visible_lines;

/// With its level in front, in colour.
pub fn render(note: &Note) -> String {
    let (style, level) = match note.level {
        Level::Info => (STRONG, "note"),
        Level::Warning => (UNSURE, "warning"),
        Level::Error => (BAD, "error"),
    };
    format!("{style}{level}:{style:#} {}", words(note))
}

/// Safe to show.
pub fn words(note: &Note) -> String {
    visible_lines(match &note.fix {
        Some(fix) => format!("{note}; {}", advice(fix)),
        None => note.to_string(),
    })
}

/// A case's message, and what would make a near miss pass.
pub fn with_near_miss(message: &str, near_miss: &Option<Note>) -> String {
    match near_miss {
        Some(note) => format!("{message}\n{}", words(note)),
        None => message.into(),
    }
}

/// As they would be typed in a shell.
pub fn typed(settings: &[Setting]) -> String {
    let mut words = Vec::new();
    for setting in settings.iter().map(Setting::to_string) {
        let is_plain = setting.chars().all(|c| c.is_alphanumeric() || "_-./=:".contains(c));
        let quoted = shlex::try_quote(&setting).unwrap_or_default().into_owned();
        words.push(if is_plain { setting } else { quoted });
    }
    words.join(" ")
}

fn advice(fix: &Fix) -> String {
    match fix {
        Fix::Set { when, problem, settings } => {
            format!("{when}, run `ojkit set {problem} {}`", typed(settings))
        }
        Fix::Loosen { problem, settings } => {
            format!("if the statement allows that: {}", loosening(problem.as_deref(), settings))
        }
        Fix::UseCrates(crates) => {
            let mut words = Vec::new();
            for (name, theirs) in crates {
                words.push(format!("{name}@={}", theirs.version()));
                words.extend(theirs.features().iter().map(|it| format!("--features={name}/{it}")));
            }
            format!("run `cargo add {}`", words.join(" "))
        }
        Fix::NameLibraryAddress => format!(
            "publish your workspace before the contest, and put its address as `library_url` in {}; or start solutions without the library, after `ojkit template proconio`",
            Settings::shown_path()
        ),
        Fix::Init => "make a workspace with `ojkit init DIR`, or judge any program with `ojkit test --solution FILE --samples DIR`".into(),
        Fix::InitForRust => "`ojkit init` makes a Rust workspace".into(),
        Fix::Update => "run `ojkit update`".into(),
        Fix::AddProblem => "add a problem with `ojkit new NAME` or `ojkit import PATH`".into(),
        Fix::AddCase { problem } => format!("add one with `ojkit add-case {problem}`"),
        Fix::AddInteractor { problem } => format!(
            "write an interactor with `ojkit new {problem} --interactor`, or talk to the solution yourself with `ojkit run`"
        ),
        Fix::AddGenerator { problem } => format!(
            "describe its input, as `ojkit describe {problem}` shows, add a generator with `ojkit new {problem} --stress`, or pass --generator FILE"
        ),
        Fix::Describe { problem } => format!("`ojkit describe {problem}` shows how to write one"),
        Fix::TryLarge => "--large also tries the largest inputs".into(),
        Fix::ListProblems => "`ojkit list` shows them all".into(),
        Fix::ListJudges => "`ojkit judges` shows them all".into(),
        Fix::ShowJudge(name) => format!("see `ojkit judges {name}`"),
        Fix::Listen => "use `ojkit listen`, or save the page and import that".into(),
        Fix::NameSolution => "name one with --solution FILE".into(),
        Fix::NameCompiler { version } => {
            format!("to prove with that, `rustup toolchain install {version}` or pass --rustc")
        }
        Fix::NoReference => "write it, or pass --no-reference".into(),
        Fix::Replay { seed } => format!("--seed {seed} repeats this run"),
        Fix::ChoosePort(ports) => {
            format!("the extension also sends to --port {}", ojkit::generate::join(*ports, ", "))
        }
        Fix::ChooseJudge([one, other]) => format!("choose with --judge {one} or --judge {other}"),
        Fix::ChooseId { among } => format!("pass --id with one of: {among}"),
        Fix::AskForC => "if Rust is not allowed there, pass --language c".into(),
        Fix::ChooseC => "leave out --language to get C".into(),
        Fix::Minify { only_libraries: true } => "pass --minify-libs".into(),
        Fix::Minify { only_libraries: false } => "pass --minify".into(),
    }
}

fn loosening(problem: Option<&str>, settings: &[Setting]) -> String {
    if let Some(name) = problem {
        return format!("ojkit set {name} {}", typed(settings));
    }
    // A flag also reaches the cases that have a comparison of their own.
    match settings.first().and_then(|first| Some((first.key.rsplit('.').next()?, &first.value))) {
        Some(("ignore_case", _)) => "pass --ignore-case".into(),
        Some(("compare", _)) => "pass --tolerance 1e-6".into(),
        Some(("absolute_tolerance", error)) => format!("pass --tolerance {error}"),
        _ => format!("{} in problem.toml", typed(settings)),
    }
}

pub fn buttons(listener: std::net::SocketAddr) -> String {
    let script = crate::tasks::import::listen::script_address(listener);
    format!(
        "Competitive Companion's button brings the samples. For the constraints too,\n\
         install {script} in a userscript manager."
    )
}
