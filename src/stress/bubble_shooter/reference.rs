//! The statement word for word: breadth-first search over a vector of vectors.

use std::collections::VecDeque;

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    print!("{}", answers(&input));
}

pub fn answers(input: &str) -> String {
    let mut tokens = input.split_ascii_whitespace();
    let mut output = String::new();
    while let Some(height) = tokens.next() {
        let height: usize = height.parse().unwrap();
        let [_, row, column] = [(); 3].map(|()| tokens.next().unwrap().parse::<usize>().unwrap());
        let rows = tokens.by_ref().take(height).map(Vec::from).collect();
        output += &format!("{}\n", exploding(rows, (row - 1, column - 1)));
    }
    output
}

fn exploding(mut rows: Vec<Vec<u8>>, shot: (usize, usize)) -> usize {
    let bubbles = rows.iter().flatten().filter(|&&p| p != b'E').count();
    let colour = rows[shot.0][shot.1];
    let group = search(&rows, vec![shot], |place| place == colour);
    if group.len() >= 3 {
        for (r, c) in group {
            rows[r][c] = b'E';
        }
    }
    let top = (0..rows[0].len()).map(|c| (0, c)).collect();
    bubbles - search(&rows, top, |place| place != b'E').len()
}

fn search(
    rows: &[Vec<u8>],
    starts: Vec<(usize, usize)>,
    passable: impl Fn(u8) -> bool,
) -> Vec<(usize, usize)> {
    let mut seen: Vec<_> = rows.iter().map(|row| vec![false; row.len()]).collect();
    let mut queue = VecDeque::from(starts);
    let mut found = Vec::new();
    while let Some((r, c)) = queue.pop_front() {
        if r >= rows.len() || c >= rows[r].len() || seen[r][c] || !passable(rows[r][c]) {
            continue;
        }
        seen[r][c] = true;
        found.push((r, c));
        let shift = (r % 2) as isize;
        for (dr, dc) in [(0, -1), (0, 1), (-1, shift - 1), (-1, shift), (1, shift - 1), (1, shift)]
        {
            queue.push_back((r.wrapping_add_signed(dr), c.wrapping_add_signed(dc)));
        }
    }
    found
}
