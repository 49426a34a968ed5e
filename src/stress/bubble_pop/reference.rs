//! The statement word for word: serde_json, and every column settled after each click.

type Rows = Vec<Vec<i32>>;

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    print!("{}", answers(&input));
}

pub fn answers(input: &str) -> String {
    let mut arrays = serde_json::Deserializer::from_str(input).into_iter::<Rows>();
    let mut output = String::new();
    while let Some(board) = arrays.next() {
        let mut board = board.unwrap();
        for click in arrays.next().unwrap().unwrap() {
            pop(&mut board, click[0] as usize, click[1] as usize);
            settle(&mut board);
        }
        output += &serde_json::to_string(&board).unwrap().replace("],", "],\n ");
        output.push('\n');
    }
    output
}

fn pop(board: &mut Rows, row: usize, column: usize) {
    let colour = std::mem::take(&mut board[row][column]);
    for r in [row.wrapping_sub(1), row + 1] {
        for c in [column.wrapping_sub(1), column + 1] {
            if r < board.len() && c < board[r].len() && board[r][c] == colour {
                board[r][c] = 0;
            }
        }
    }
}

fn settle(board: &mut Rows) {
    for c in 0..board[0].len() {
        let mut floor = board.len();
        for r in (0..board.len()).rev() {
            let colour = std::mem::take(&mut board[r][c]);
            if colour != 0 {
                floor -= 1;
                board[floor][c] = colour;
            }
        }
    }
}
