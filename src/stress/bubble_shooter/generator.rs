//! Random fields in which every bubble hangs from the top row.

use ojkit::generate::Gen;

fn main() {
    ojkit::generate::run(|g| {
        let (height, width) = (g.size(2..=100), g.size(2..=100));
        hanging_field(g, height, width)
    });
}

pub fn hanging_field(g: &mut Gen, height: usize, width: usize) -> String {
    let colours = g.choose(&[1, 2, 2, 3, 3, 4, 26]);
    let fullness = g.choose(&[1.0, 0.9, 0.7, 0.55]);
    let mut rows = g.grid(height, width, |g| {
        let (filled, colour) = (g.chance(fullness), b'a' + g.range(0..=colours - 1));
        if filled { colour } else { b'E' }
    });
    for (r, row) in rows.iter_mut().enumerate() {
        row.truncate(width - r % 2);
    }
    let mut row = g.range(0..=height - 1);
    let column = g.range(0..=width - 1).min(rows[row].len() - 1);
    if rows[0][column] == b'E' {
        rows[0][column] = b'a';
    }
    let rows = only_hanging(&rows);
    // The shot moves up to the first bubble; the top row has one in this column.
    while rows[row].get(column).is_none_or(|&place| place == b'E') {
        row -= 1;
    }
    let mut text = format!("{height} {width} {} {}\n", row + 1, column + 1);
    for places in rows {
        text.extend(places.into_iter().chain([b'\n']).map(char::from));
    }
    text
}

pub fn only_hanging(rows: &[Vec<u8>]) -> Vec<Vec<u8>> {
    let mut kept: Vec<_> = rows.iter().map(|row| vec![b'E'; row.len()]).collect();
    let mut todo: Vec<(usize, usize)> = (0..rows[0].len()).map(|c| (0, c)).collect();
    while let Some((r, c)) = todo.pop() {
        let place = rows.get(r).and_then(|row| row.get(c));
        if place.is_some_and(|&place| place != kept[r][c]) {
            kept[r][c] = rows[r][c];
            let (up, left) = (r.wrapping_sub(1), c.wrapping_sub(1));
            let slant = if r % 2 == 0 { left } else { c + 1 };
            todo.extend([(r, left), (r, c + 1), (up, c), (up, slant), (r + 1, c), (r + 1, slant)]);
        }
    }
    kept
}
