//! Text that is typed or pasted on the screen.

use ratatui::crossterm::event::{Event, KeyCode, KeyModifiers};

pub struct Prompt {
    pub subject: Subject,
    /// The name of the problem that it is for, since a save may choose another meanwhile.
    pub problem: String,
    pub text: String,
}

pub enum Subject {
    Input,
    Answer { input: String },
    Settings,
    Removal,
    LibraryAddress,
}

pub enum PromptState {
    Typing,
    Done,
    Dropped,
}

impl Prompt {
    pub fn new(subject: Subject, problem: String) -> Prompt {
        Prompt { subject, problem, text: String::new() }
    }

    pub fn question(&self) -> &'static str {
        match self.subject {
            Subject::Input => "type or paste the new case's input",
            Subject::Answer { .. } => "now its answer, or nothing",
            Subject::Settings => "KEY=VALUE, such as compare=any or time_limit=3",
            Subject::Removal => "the case to remove",
            Subject::LibraryAddress => "the library's public address, or y to go without",
        }
    }

    /// Pairs of a key and what it does.
    pub fn keys(&self) -> [(&'static str, &'static str); 2] {
        let done = match self.subject {
            Subject::Input => ("Tab", "on to the answer"),
            Subject::Answer { .. } => ("Tab", "save and judge"),
            Subject::Settings => ("Enter", "set and judge"),
            Subject::Removal => ("Enter", "remove and judge"),
            Subject::LibraryAddress => ("Enter", "hand it in"),
        };
        [done, ("Esc", "cancel")]
    }

    pub fn take(&mut self, event: &Event) -> PromptState {
        let key = match event {
            Event::Key(key) => key,
            Event::Paste(text) => {
                // Terminals paste a line break as a carriage return.
                self.text += &text.replace("\r\n", "\n").replace('\r', "\n");
                return PromptState::Typing;
            }
            _ => return PromptState::Typing,
        };
        // AltGr comes as Ctrl and Alt together, and types a character.
        let has_control = key.modifiers & !KeyModifiers::SHIFT == KeyModifiers::CONTROL;
        let code = match key.code {
            KeyCode::Char('d') if has_control => KeyCode::Tab,
            KeyCode::Char('j') if has_control => KeyCode::Enter,
            KeyCode::Char('h') if has_control => KeyCode::Backspace,
            KeyCode::Char('c') if has_control => KeyCode::Esc,
            KeyCode::Char(_) if has_control => KeyCode::Null,
            code => code,
        };
        match code {
            KeyCode::Esc => return PromptState::Dropped,
            KeyCode::Tab => return PromptState::Done,
            KeyCode::Enter if !matches!(self.subject, Subject::Input | Subject::Answer { .. }) => {
                return PromptState::Done;
            }
            KeyCode::Enter => self.text.push('\n'),
            KeyCode::Backspace => _ = self.text.pop(),
            KeyCode::Char(typed) => self.text.push(typed),
            _ => {}
        }
        PromptState::Typing
    }
}
