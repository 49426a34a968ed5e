//! Prints the benchmark input that the first argument names, the same each time.

#[allow(dead_code)] // Its `main` and its own shapes.
#[path = "../stress/bubble_shooter/generator.rs"]
mod fields;

use ojkit::generate::{Gen, join};

type Rows = Vec<Vec<u8>>;

/// Each input repeats its cases this often, which is quicker than making more.
const REPEATS: usize = 10;

fn main() {
    let name = std::env::args().nth(1).unwrap_or_default();
    let (count, case): (usize, fn(&mut Gen) -> String) = match &*name {
        "mixed" => (200, |g| {
            let (colours, empty) = (g.choose(&[1, 2, 3, 4, 6, 26]), g.range(0..=45));
            random_field(g, 100, 100, colours, empty)
        }),
        "small" => (20_000, |g| {
            let (height, width) = (g.range(2..=10), g.range(2..=10));
            let (colours, empty) = (g.range(1..=4), g.range(0..=30));
            random_field(g, height, width, colours, empty)
        }),
        "snake" => (200, |g| shape(g, |r, c, height| lanes(r, c, height, 3))),
        "narrow_snake" => (200, |g| shape(g, |r, c, height| lanes(r, c, height, 2))),
        "diagonal" => (200, |g| shape(g, diagonal)),
        "comb" => (200, |g| shape(g, |r, c, height| c % 2 == 0 || r + 1 == height)),
        "spiral" => (200, |g| carved(g, false)),
        "maze" => (200, |g| carved(g, true)),
        "pop" => (500, game),
        "ints" => {
            println!("{}", 500_000 * REPEATS);
            (500_000, |g| format!("{}\n", g.range(-1_000_000_000..=1_000_000_000)))
        }
        _ => panic!("there is no input `{name}`"),
    };
    let cases: String = (0..count as u64).map(|seed| case(&mut Gen::new(seed))).collect();
    print!("{}", cases.repeat(REPEATS));
}

fn field(height: usize, width: usize, mut place: impl FnMut(usize, usize) -> u8) -> Rows {
    (0..height).map(|r| (0..width - r % 2).map(|c| place(r, c)).collect()).collect()
}

fn text(rows: &Rows, (row, column): (usize, usize)) -> String {
    let lines = join(rows.iter().map(|row| String::from_utf8_lossy(row)), "\n");
    format!("{} {} {} {}\n{lines}\n", rows.len(), rows[0].len(), row + 1, column + 1)
}

fn random_field(
    g: &mut Gen,
    height: usize,
    width: usize,
    colours: u8,
    percent_empty: u8,
) -> String {
    loop {
        let rows = fields::only_hanging(&field(height, width, |_, _| {
            let colour = b'a' + g.range(0..=colours - 1);
            if g.chance(f64::from(percent_empty) / 100.0) { b'E' } else { colour }
        }));
        let places = (0..height).flat_map(|r| (0..width - r % 2).map(move |c| (r, c)));
        let bubbles: Vec<_> = places.filter(|&(r, c)| rows[r][c] != b'E').collect();
        if !bubbles.is_empty() {
            return text(&rows, g.choose(&bubbles));
        }
    }
}

/// A path of `a` from the top left corner, between walls of `b`.
fn shape(g: &mut Gen, is_path: fn(usize, usize, usize) -> bool) -> String {
    let (height, width) = (g.range(96..=100), g.range(96..=100));
    text(&field(height, width, |r, c| if is_path(r, c, height) { b'a' } else { b'b' }), (0, 0))
}

/// Down one lane and up the next.
fn lanes(r: usize, c: usize, height: usize, pitch: usize) -> bool {
    let turn = if (c / pitch).is_multiple_of(2) { height - 1 } else { 0 };
    c.is_multiple_of(pitch) || r == turn
}

/// Slanted lanes, joined in turn where they end below and where they end above.
fn diagonal(r: usize, c: usize, height: usize) -> bool {
    let slanted = c + 200 - r / 2;
    let is_end = match (slanted / 2).is_multiple_of(2) {
        true => r + 1 == height || c == 94,
        false => r == 0 || c == 0,
    };
    c <= 94 && (slanted.is_multiple_of(2) || is_end)
}

/// A walk through rooms two places apart: turning at random it makes a maze, else a spiral.
fn carved(g: &mut Gen, turns_at_random: bool) -> String {
    const STEPS: [(isize, isize); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
    let mut rows = field(99, 100, |r, c| if r + c == 0 { b'a' } else { b'b' });
    let (mut trail, mut heading) = (vec![(0usize, 0usize)], 0);
    while let Some(&(r, c)) = trail.last() {
        let moved = |way: usize, by: isize| {
            (r.wrapping_add_signed(STEPS[way].0 * by), c.wrapping_add_signed(STEPS[way].1 * by))
        };
        let is_new = |(r, c): (usize, usize)| r < 99 && c < 99 && rows[r][c] == b'b';
        let first = if turns_at_random { g.range(0..=3) } else { heading };
        let Some(way) = (first..first + 4).map(|way| way % 4).find(|&way| is_new(moved(way, 2)))
        else {
            trail.pop();
            continue;
        };
        for (r, c) in [moved(way, 1), moved(way, 2)] {
            rows[r][c] = b'a';
        }
        trail.push(moved(way, 2));
        heading = way;
    }
    text(&rows, (0, 0))
}

fn game(g: &mut Gen) -> String {
    let colours = g.choose(&[2, 3, 5, 900]);
    let board = g.grid(30, 30, |g| g.range(1..=colours));
    let clicks = g.vec(200, |g| [g.range(0..=29), g.range(0..=29)]);
    format!("{board:?}\n{clicks:?}\n").replace(' ', "")
}
