use ojkit::prelude::{input, marker::*, print, println};
use std::collections::VecDeque;

fn main() {
    ojkit::main(solve);
}

fn solve() {
    input! { h: usize, w: usize, (r, c): (Usize1, Usize1), grid: [Chars; h] }
    let mut steps = vec![vec![-1; w]; h];
    steps[r][c] = 0;
    let mut queue = VecDeque::from([(r, c)]);
    while let Some((r, c)) = queue.pop_front() {
        for (y, x) in [(r + 1, c), (r.wrapping_sub(1), c), (r, c + 1), (r, c.wrapping_sub(1))] {
            if y < h && x < w && grid[y][x] == '.' && steps[y][x] < 0 {
                steps[y][x] = steps[r][c] + 1;
                queue.push_back((y, x));
            }
        }
    }
    println!("{}", steps[h - 1][w - 1]);
}
