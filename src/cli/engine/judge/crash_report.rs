//! Interpreters die with the exit codes by which testlib rejects, so their words must tell. A
//! checker may say anything, so only an interpreter's exact wording counts.

/// How testlib starts a verdict.
const VERDICTS: [&str; 5] =
    ["ok ", "wrong answer", "wrong output format", "presentation error", "unexpected eof"];

/// How a line starts, and what else it holds.
const LAST_WORDS: [(&str, &str); 15] = [
    ("Traceback (most recent call last):", ""),
    ("Fatal Python error: ", ""),
    ("Exception in thread \"", ""),
    ("Error: Could not find or load main class", ""),
    ("Error: Unable to access jarfile", ""),
    ("Error: Invalid or corrupt jarfile", ""),
    ("Error: Main method not found", ""),
    ("Error: LinkageError", ""),
    ("Error: Could not create the Java Virtual Machine", ""),
    ("Error occurred during initialization of", ""),
    ("error: compilation failed", ""),
    ("Node.js v", ""),
    ("Can't open perl script", ""),
    ("Can't locate ", " in @INC"),
    ("Could not open input file: ", ".php"),
];

/// Who signs a complaint, as in `python3: No module named x`, and a part of that complaint.
const SIGNED: [(&[&str], &[&str]); 5] = [
    (&["python", "pypy"], &["No module named", "can't open file", "can't find '__main__'"]),
    (&["ruby"], &["(LoadError)", "(SyntaxError)"]),
    (&["lua"], &[".lua"]),
    (&["awk", "gawk", "mawk"], &["syntax error", "fatal:", "open file", "cannot open", "near"]),
    (&["env"], &["No such file or directory", "Permission denied"]),
];

const SHELLS: [&str; 4] = ["sh", "bash", "dash", "zsh"];
/// A shell's complaints about the script. Those about a value, such as `Illegal number`, may
/// well come from a wrong output.
const SHELL_COMPLAINTS: [&str; 8] = [
    "syntax error",
    "unexpected eof while",
    "not found",
    "cannot open",
    "can't open",
    "no such file",
    "permission denied",
    "bad substitution",
];

/// Whether a checker that said this never reached a verdict. `command` holds its command's words.
pub fn is_crash_report(said: &str, command: &[String]) -> bool {
    let start = said.trim_start().to_lowercase();
    if VERDICTS.iter().any(|word| start.starts_with(word)) {
        return false;
    }
    said.lines().any(|line| {
        LAST_WORDS.iter().any(|(start, part)| line.starts_with(start) && line.contains(part))
            || is_stack_frame(line)
            || is_from_interpreter(line)
            || is_from_shell(line, command)
    })
}

/// Of Python, JavaScript, Go or Ruby.
fn is_stack_frame(line: &str) -> bool {
    let mut last_parts = line.trim_end_matches(')').rsplit(':').take(2);
    let in_ruby = line.split_once(".rb:").and_then(|(_, rest)| rest.split_once(':'));
    (line.starts_with("  File \"") && line.contains("\", line "))
        || (line.starts_with("    at ") && line.contains(['/', '\\']) && last_parts.all(is_number))
        || (line.starts_with("goroutine ") && line.ends_with("]:"))
        || in_ruby.is_some_and(|(place, rest)| {
            is_number(place) && (rest.starts_with("in ") || rest.starts_with(" syntax error"))
        })
}

fn is_from_interpreter(line: &str) -> bool {
    let Some((speaker, complaint)) = line.split_once(": ") else { return false };
    let name = last_part(speaker).trim_end_matches(".exe");
    let unversioned = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    SIGNED.iter().any(|(names, parts)| {
        names.contains(&unversioned) && parts.iter().any(|part| complaint.contains(part))
    })
}

/// dash writes `k.sh: 3: ...`, and bash `k.sh: line 3: ...`.
fn is_from_shell(line: &str, command: &[String]) -> bool {
    let mut parts = line.split(": ");
    let speaker = last_part(parts.next().unwrap_or_default());
    let is_script = SHELLS.contains(&speaker)
        || speaker.ends_with(".sh")
        || command.iter().flat_map(|words| words.split(' ')).any(|word| last_part(word) == speaker);
    let has_place = parts.take(2).any(|part| is_number(part.trim_start_matches("line ")));
    let line = line.to_lowercase();
    let is_about_a_value = line.contains("error token is") || line.contains("arithmetic");
    let is_complaint = SHELL_COMPLAINTS.iter().any(|words| line.contains(words));
    is_script && has_place && is_complaint && !is_about_a_value
}

fn last_part(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

fn is_number(text: &str) -> bool {
    text.parse::<u32>().is_ok()
}

#[cfg(test)]
mod tests {
    use super::is_crash_report;

    #[test]
    fn an_interpreters_last_words_are_told_from_a_checkers() {
        let command = ["/x/run".to_string()];
        for crash in [
            "/x/run: 1: jq: not found",
            "python3: can't open file 'k.py': [Errno 2] No such file or directory",
            "Can't locate Foo.pm in @INC (you may need to install the Foo module)",
            "/usr/bin/env: 'ruby': No such file or directory",
            "/x/k.js:1\nthrow 5\n^\n5\n\nNode.js v20.1.0",
            "Error: boom\n    at Object.<anonymous> (/x/k.js:1:7)",
            "Error: Could not find or load main class Missing",
            "k.sh: 2: Syntax error: end of file unexpected",
            "k.sh: line 2: syntax error: unexpected end of file",
            "bash: -c: line 1: unexpected EOF while looking for matching `\"'",
            "sh: 0: cannot open k.sh: No such file",
            "k.sh: 1: jq: not found",
            "/usr/bin/python3.12: No module named nope",
            "  File \"k.py\", line 1\n    x = (\nSyntaxError: '(' was never closed",
            "panic: boom\n\ngoroutine 1 [running]:",
            "k.rb:1:in `<main>': boom (RuntimeError)",
        ] {
            assert!(is_crash_report(crash, &command), "{crash}");
        }
        for rejection in [
            "wrong answer: cannot open door 3",
            "step 4: cannot open door 3",
            "wrong answer found\nTraceback (most recent call last)",
            "SyntaxError: the output is no formula",
            "node 4: not found in the tree",
            "node: 5 is visited twice",
            "ruby: 3 taken, but only 2 are left",
            "python: expected 4, found 5",
            "env: 7 is out of range",
            "Can't locate city 5",
            "query: 3: edge not found",
            "output: line 3: syntax error in the formula",
            "two events\n    at 12:30:45",
            "cmp: EOF on out which is empty",
            "k.sh: 1: [: Illegal number: x",
            "k.sh: line 1: 1 2: syntax error in expression (error token is \"2\")",
            "",
        ] {
            assert!(!is_crash_report(rejection, &command), "{rejection}");
        }
    }
}
