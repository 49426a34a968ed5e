//! `ojkit completions`.

use super::{Cli, Status};
use crate::ui::report;
use anyhow::Result;
use clap::{Arg, Command, CommandFactory};
use clap_complete::Shell;

/// Stands for the problems in the generated script, until we put a command in its place.
const PLACEHOLDER: &str = "__problems__";
const LIST_NAMES: &str = "ojkit list --names 2>/dev/null";

pub fn run(shell: Shell) -> Result<Status> {
    let mut cli = Cli::command();
    if matches!(shell, Shell::Bash | Shell::Zsh) {
        let mark =
            |arg: Arg| if names_problem(&arg) { arg.value_parser([PLACEHOLDER]) } else { arg };
        cli = cli.mut_subcommands(|command| command.mut_args(mark));
    }
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut cli, "ojkit", &mut script);
    let script = String::from_utf8(script)?;
    report::emit(match shell {
        Shell::Bash => script.replace(PLACEHOLDER, &format!("$({LIST_NAMES})")),
        Shell::Zsh => script.replace(
            &format!("({PLACEHOLDER})"),
            &format!("{{compadd -- $({LIST_NAMES}) || _files}}"),
        ),
        Shell::Fish => {
            let commands = commands_with_problems(&cli).join(" ");
            format!(
                "{script}complete -c ojkit -n '__fish_seen_subcommand_from {commands}' -a '({LIST_NAMES})'\n"
            )
        }
        _ => script,
    })?;
    Ok(Status::Passed)
}

fn names_problem(arg: &Arg) -> bool {
    arg.is_positional() && arg.get_id().as_str().starts_with("problem")
}

fn commands_with_problems(cli: &Command) -> Vec<&str> {
    let commands = cli.get_subcommands().filter(|c| c.get_arguments().any(names_problem));
    commands.flat_map(Command::get_name_and_visible_aliases).collect()
}
