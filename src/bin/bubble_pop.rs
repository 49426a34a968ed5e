// Bubble Pop (CodeSignal): the board after a series of clicks.
//
//     1 2 3      . . 3      A click pops a bubble and its diagonal neighbours of the same
//     6[1]2  ->  . 2 2      colour, and the bubbles above them fall. A column never has
//     1 2 5      6 2 5      a gap, so popping a bubble just moves those above it down one.
//
// A click touches three columns: O(H) instead of O(H * W) for settling the whole board.

use ojkit::prelude::{at_end, with_reader, with_writer};
use ojkit::{FixedVec, Grid, Reader};

const MAX_SIDE: usize = 30;
const MAX_COLOUR: u16 = 900;
const MAX_CLICKS: usize = 200;
const EMPTY: u16 = 0;

type Board = Grid<u16, MAX_SIDE, MAX_SIDE>;
// From the bottom up.
type Column = FixedVec<u16, MAX_SIDE>;
type Clicks = FixedVec<[usize; 2], MAX_CLICKS>;

fn main() {
    ojkit::main(solve);
}

fn solve() {
    let (mut board, mut clicks) = (Board::new(EMPTY), Clicks::new());
    while !at_end() {
        with_reader(|input| read_game(input, &mut board, &mut clicks));
        play(&mut board, &clicks);
        with_writer(|out| _ = out.json_grid(&board));
    }
}

fn read_game(input: &mut Reader, board: &mut Board, clicks: &mut Clicks) {
    input.json_label("bubbles");
    input.json_grid(board, "a colour", 1..=MAX_COLOUR);
    input.json_label("operations");
    clicks.clear();
    input.json_array(MAX_CLICKS, |input, _| clicks.push(read_click(input, board)));
}

fn read_click(input: &mut Reader, board: &Board) -> [usize; 2] {
    let axes = [("a row", board.height()), ("a column", board.width())];
    let mut click = [0; 2];
    let len = input.json_array(2, |input, axis| {
        let (what, size) = axes[axis];
        click[axis] = input.json_int(what, 0..=size - 1);
    });
    if len < 2 {
        input.fail("a pair [row, column]", format!("an array of length {}", len));
    }
    click
}

fn play(board: &mut Board, clicks: &[[usize; 2]]) {
    let (height, width) = (board.height(), board.width());
    let mut columns = [Column::new(); MAX_SIDE];
    for (c, column) in columns[..width].iter_mut().enumerate() {
        column.extend((0..height).rev().map(|r| board[r][c]));
    }
    for &[row, c] in clicks {
        let level = height - 1 - row;
        if level >= columns[c].len() {
            continue;
        }
        let colour = columns[c].remove(level);
        for side in [c.wrapping_sub(1), c + 1] {
            let Some(column) = columns.get_mut(side) else {
                continue;
            };
            // The upper neighbour first, so that the lower one keeps its level.
            for diagonal in [level + 1, level.wrapping_sub(1)] {
                if column.get(diagonal) == Some(&colour) {
                    column.remove(diagonal);
                }
            }
        }
    }
    board.fill(EMPTY);
    for (c, column) in columns[..width].iter().enumerate() {
        for (level, &colour) in column.iter().enumerate() {
            board[height - 1 - level][c] = colour;
        }
    }
}

// What CodeSignal calls instead of `main`.
#[allow(dead_code)]
pub fn solution(bubbles: Vec<Vec<i32>>, operations: Vec<Vec<i32>>) -> Vec<Vec<i32>> {
    let mut board = Board::new(EMPTY);
    board.resize(bubbles.len(), bubbles[0].len());
    for (r, row) in bubbles.iter().enumerate() {
        for (cell, &colour) in board[r].iter_mut().zip(row) {
            *cell = colour as u16;
        }
    }
    let pairs = operations.iter();
    let clicks: Vec<_> = pairs.map(|at| [at[0] as usize, at[1] as usize]).collect();
    play(&mut board, &clicks);
    let widen = |row: &[u16]| row.iter().map(|&colour| colour as i32).collect();
    board.rows().map(widen).collect()
}
