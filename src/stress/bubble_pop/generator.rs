//! Random games, mostly with few colours so that neighbours match.

use ojkit::generate::Gen;

fn main() {
    ojkit::generate::run(|g| {
        let (height, width) = (g.size(1..=30), g.size(1..=30));
        game(g, height, width)
    });
}

pub fn game(g: &mut Gen, height: usize, width: usize) -> String {
    let colours = g.choose(&[1, 2, 2, 3, 5, 900]);
    let board = g.grid(height, width, |g| g.range(1..=colours));
    let count = g.size(1..=200);
    let clicks = g.vec(count, |g| [g.range(0..=height - 1), g.range(0..=width - 1)]);
    format!("{board:?}\n{clicks:?}\n").replace(' ', "")
}
