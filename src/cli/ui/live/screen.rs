//! Drawing the board.

use super::board::{Board, Debugged, Label, Overlay, Pane, Row};
use super::prompt::Prompt;
use super::wrap::{cut_at_the_edge, styled, wrapped};
use crate::engine::build::wanted_crates;
use crate::model::note::Fix;
use crate::model::problem::cases::ISOLATED;
use crate::os::files;
use crate::os::text::{shorten, visible};
use crate::ui::report::{FAINT, STRONG, UNSURE, notes};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};
use ratatui::widgets::{self, Block, Borders, Table, TableState};

const KEYS: [(&str, &str); 8] = [
    ("s", "submit"),
    ("t", "stress"),
    ("a", "add case"),
    ("c", "bounds"),
    ("d", "debug"),
    ("↑↓", "problem"),
    ("?", "help"),
    ("q", "quit"),
];
const MAX_STATUS_LINES: usize = 4;
/// Of one line of a prompt.
const MAX_TYPED: usize = 400;

pub fn draw(frame: &mut Frame, board: &mut Board) {
    let whole = frame.area();
    let mut status =
        Vec::from_iter(status(board).lines().flat_map(|line| wrapped(line, whole.width)));
    status.truncate(MAX_STATUS_LINES);
    let rows = if matches!(board.overlay, Overlay::Help(_)) { 0 } else { board.rows.len() };
    // The list gives way to a report's lead. The top, the rule and the keys take a line each.
    let lead = board.pane().map_or(0, |pane| pane.lead);
    let room = usize::from(whole.height).saturating_sub(3 + status.len().max(1) + lead);
    let heights = [
        Constraint::Length(1),
        Constraint::Length(rows.min(room.min(usize::from(whole.height / 3)).max(1)) as u16),
        Constraint::Fill(1),
        Constraint::Length(status.len().max(1) as u16),
        Constraint::Length(1),
    ];
    let [top, rows, pane, status_area, keys] = Layout::vertical(heights).areas(whole);

    let contest = board.contest.as_deref().unwrap_or("");
    frame.render_widget(styled(&format!("{STRONG}ojkit live{STRONG:#}  {contest}")), top);
    let address = Line::from(format!("listening on {}", board.address)).dim().right_aligned();
    frame.render_widget(address, top);
    draw_rows(frame, board, rows);
    match &board.overlay {
        Overlay::Prompt(prompt) => draw_prompt(frame, prompt, pane),
        _ => draw_report(frame, board, pane),
    }
    frame.render_widget(Text::from(status), status_area);
    frame.render_widget(key_line(&board.overlay), keys);
}

fn status(board: &Board) -> String {
    match (&board.overlay, board.row().map(offers)) {
        (Overlay::Question(question), _) => format!("{UNSURE}{question}{UNSURE:#}"),
        _ if !board.notice.is_empty() => board.notice.clone(),
        (Overlay::None, Some(offers)) if !offers.is_empty() => offers.join("\n"),
        _ => format!("{FAINT}{}{FAINT:#}", board.activity),
    }
}

/// What the keys would do that only now apply.
fn offers(row: &Row) -> Vec<String> {
    let key = |letter: char| format!("{UNSURE}{letter}{UNSURE:#}");
    let mut offers = Vec::new();
    if row.failing_test.is_some() {
        offers.push(format!("{} saves this as a case of its own", key('o')));
    }
    match &row.fix {
        Some(Fix::Loosen { settings, .. }) => {
            let typed = notes::typed(settings);
            offers
                .push(format!("{} sets {typed}; press it if the statement allows that", key('f')));
        }
        Some(Fix::UseCrates(crates)) => {
            let crates = visible(wanted_crates::list(crates));
            offers.push(format!("{} puts {crates} into Cargo.toml", key('f')));
        }
        _ => {}
    }
    if let Debugged::Case(_) = row.debugged {
        offers.push(format!(
            "{} goes on to the next case, or to all; {} opens a debugger",
            key('d'),
            key('g')
        ));
    } else if let Some(case) = row.failed_case.as_ref().filter(|name| name.starts_with(ISOLATED)) {
        offers.push(format!("{} opens a debugger on {}", key('g'), visible(case)));
    }
    offers
}

fn key_line(overlay: &Overlay) -> Line<'static> {
    let keys = match overlay {
        Overlay::None => KEYS.to_vec(),
        Overlay::Help(_) => vec![("?", "close"), ("j k", "scroll")],
        Overlay::Prompt(prompt) => prompt.keys().to_vec(),
        Overlay::Question(_) => vec![("y", "send"), ("c", "copy instead"), ("n", "do neither")],
    };
    keys.iter().flat_map(|(key, what)| [key.bold(), format!(" {what}  ").dim()]).collect()
}

fn draw_rows(frame: &mut Frame, board: &Board, area: Rect) {
    let cells = |row: &Row| {
        let word = |label: &Option<Label>| match label {
            Some(Label { style, word, .. }) => {
                styled(&format!("{style}{}{style:#}", shorten(word, 24)))
            }
            None => Line::default(),
        };
        let result = row.result_label();
        let detail = result.as_ref().map_or(String::new(), |label| label.detail.clone());
        let name = shorten(&visible(&row.problem.name), usize::from(area.width / 3));
        let (letter, title) = (shorten(&row.letter, 4), row.title.clone().dim());
        [
            letter.into(),
            name.into(),
            word(&result),
            detail.into(),
            word(&row.large.clone().or(Some(row.constraints.clone()))),
            word(&row.handed_in_label()),
            title.into(),
        ]
    };
    // Only the rows in view are laid out, since there may be a thousand.
    let height = usize::from(area.height);
    let first =
        board.current.saturating_sub(height / 2).min(board.rows.len().saturating_sub(height));
    let rows: Vec<[Line; 7]> = board.rows.iter().skip(first).take(height).map(cells).collect();
    // The verdict's columns keep their room, so that nothing jumps when one comes.
    let least_widths = [0, 0, 3, 12, 0, 0];
    let mut widths = Vec::new();
    for (column, least) in least_widths.into_iter().enumerate() {
        let widest = rows.iter().map(|row| row[column].width()).fold(least, usize::max);
        widths.push(Constraint::Length(widest as u16));
    }
    widths.push(Constraint::Fill(1));
    let table = Table::new(rows.into_iter().map(widgets::Row::new), widths)
        .column_spacing(2)
        .highlight_symbol("> ".bold())
        .row_highlight_style(ratatui::style::Style::new().bold());
    let mut state = TableState::new().with_selected(board.current.saturating_sub(first));
    frame.render_stateful_widget(table, area, &mut state);
}

fn rule(title: &str) -> Block<'static> {
    let block = Block::new().borders(Borders::TOP).border_style(ratatui::style::Style::new().dim());
    if title.is_empty() { block } else { block.title(format!("── {title} ")) }
}

fn draw_report(frame: &mut Frame, board: &mut Board, area: Rect) {
    let source = board.row().and_then(|row| row.problem.source_path()).map(files::shown);
    let first_step = match source {
        Some(_) => {
            "Save a solution, and it is judged here. Your browser's button brings a contest."
        }
        None => "Click the button in your browser, on a contest's page or a problem's.",
    };
    let mut hint = Pane::of(&format!("{first_step}\n\n{}", notes::buttons(board.address)));
    let is_help = matches!(board.overlay, Overlay::Help(_));
    let mut block = rule(if is_help { "keys" } else { source.as_deref().unwrap_or("") });
    let is_fresh =
        board.row().is_none_or(|row| row.result_label().is_none()) && board.activity.is_empty();
    let pane = match board.pane() {
        Some(pane) if !is_fresh || !pane.lines().is_empty() => pane,
        _ => &mut hint,
    };
    let inner = block.inner(area);
    let (text, count) = (in_view(pane, inner), pane.lines().len());
    if pane.shown.len() < count {
        let (from, to) = (pane.shown.start + 1, pane.shown.end);
        block = block
            .title(Line::from(format!(" {from}-{to} of {count}; j k scroll ")).right_aligned());
    }
    frame.render_widget(block, area);
    frame.render_widget(text, inner);
}

/// The part of `pane` that fits into `area`, which it notes in `pane.shown`.
fn in_view(pane: &mut Pane, area: Rect) -> Text<'static> {
    let (lines, height) = (pane.lines(), usize::from(area.height));
    let (mut last_start, mut used) = (lines.len(), 0);
    while last_start > 0 {
        used += wrapped(lines[last_start - 1], area.width).len();
        if used > height && last_start < lines.len() {
            break;
        }
        last_start -= 1;
    }
    let start = pane.scroll.min(last_start);
    let (mut view, mut end) = (Vec::new(), start);
    for line in &lines[start..] {
        view.extend(wrapped(line, area.width));
        if view.len() > height {
            break;
        }
        end += 1;
    }
    pane.shown = start..end;
    view.into()
}

fn draw_prompt(frame: &mut Frame, prompt: &Prompt, area: Rect) {
    let block = rule(&format!("{}: {}", visible(&prompt.problem), prompt.question()));
    let inner = block.inner(area);
    let height = usize::from(inner.height);
    let mut lines = Vec::new();
    for line in Vec::from_iter(prompt.text.rsplit('\n').take(height)).into_iter().rev() {
        lines.extend(cut_at_the_edge(&visible(shorten(line, MAX_TYPED)), inner.width));
    }
    lines.drain(..lines.len().saturating_sub(height));
    if let Some(last) = lines.last() {
        let column = (last.width() as u16).min(inner.width.saturating_sub(1));
        frame.set_cursor_position((inner.x + column, inner.y + lines.len() as u16 - 1));
    }
    frame.render_widget(block, area);
    frame.render_widget(Text::from(lines), inner);
}
