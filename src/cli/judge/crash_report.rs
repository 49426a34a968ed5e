//! Interpreters die with the exit codes by which testlib rejects, so their words must tell.

/// How testlib starts a rejection.
const REJECTIONS: [&str; 4] =
    ["wrong answer", "wrong output format", "presentation error", "unexpected eof"];

const LINE_STARTS: [&str; 15] = [
    "Traceback (most recent call last)",
    "Fatal Python error",
    "Exception in thread ",
    "Error: Could not find or load main class",
    "Error: Unable to access jarfile",
    "Error: Invalid or corrupt jarfile",
    "Error: Main method not found",
    "Error: LinkageError",
    "Error: Could not create the Java Virtual Machine",
    "Error occurred during initialization of",
    "error: compilation failed",
    "Node.js v",
    "Can't open perl script",
    "Can't locate ",
    "Could not open input file",
];

/// These sign their own complaints, as in `python3: No module named x`.
const INTERPRETERS: [&str; 9] =
    ["python", "pypy", "ruby", "lua", "php", "awk", "gawk", "mawk", "env"];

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

/// Whether a checker that said this never reached a verdict.
pub fn is_crash_report(said: &str) -> bool {
    let start = said.trim_start().to_lowercase();
    if REJECTIONS.iter().any(|word| start.starts_with(word)) {
        return false;
    }
    said.lines().any(|line| {
        LINE_STARTS.iter().any(|start| line.starts_with(start))
            || is_stack_frame(line)
            || is_from_interpreter(line)
            || is_from_shell(line)
    })
}

/// Of Python, JavaScript, Go or Ruby.
fn is_stack_frame(line: &str) -> bool {
    let mut last_parts = line.trim_end_matches(')').rsplit(':').take(2);
    (line.starts_with("  File \"") && line.contains("\", line "))
        || (line.starts_with("    at ") && last_parts.all(is_number))
        || (line.starts_with("goroutine ") && line.ends_with("]:"))
        || line.split_once(".rb:").is_some_and(|(_, rest)| rest.starts_with(char::is_numeric))
}

fn is_from_interpreter(line: &str) -> bool {
    let Some((speaker, _)) = line.split_once(": ") else { return false };
    let name = speaker.rsplit(['/', '\\']).next().unwrap_or(speaker).trim_end_matches(".exe");
    // A checker of graphs may well write `node3: ...`.
    let unversioned = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    name == "node" || INTERPRETERS.contains(&unversioned)
}

/// dash writes `k.sh: 3: ...`, and bash `k.sh: line 3: ...`.
fn is_from_shell(line: &str) -> bool {
    let mut parts = line.split(": ").skip(1).take(2);
    let has_place = parts.any(|part| is_number(part.trim_start_matches("line ")));
    let line = line.to_lowercase();
    let is_about_a_value = line.contains("error token is") || line.contains("arithmetic");
    has_place && !is_about_a_value && SHELL_COMPLAINTS.iter().any(|words| line.contains(words))
}

fn is_number(text: &str) -> bool {
    text.parse::<u32>().is_ok()
}

#[cfg(test)]
mod tests {
    use super::is_crash_report;

    #[test]
    fn an_interpreters_last_words_are_told_from_a_checkers() {
        for crash in [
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
            assert!(is_crash_report(crash), "{crash}");
        }
        for rejection in [
            "wrong answer: cannot open door 3",
            "step 4: cannot open door 3",
            "wrong answer found\nTraceback (most recent call last)",
            "SyntaxError: the output is no formula",
            "node 4: not found in the tree",
            "cmp: EOF on out which is empty",
            "k.sh: 1: [: Illegal number: x",
            "k.sh: line 1: 1 2: syntax error in expression (error token is \"2\")",
            "",
        ] {
            assert!(!is_crash_report(rejection), "{rejection}");
        }
    }
}
