// Bubble Shooter (HDU 1547): how many bubbles explode after one shot?
//
//     a a a      Two flood fills on a honeycomb. The first finds the shot bubble's group,
//      b a       which explodes if it has three members. The second starts from the top
//     b b a      row and finds what still hangs. Every other bubble is gone.
//
// A row is two 64-bit words, so a fill spreads through a whole row in a few instructions.
// A case costs O(H * W / 16) to read, and a step for each time that a row gains bubbles.

use ojkit::prelude::{at_end, input, print_line, with_reader};
use ojkit::{Alphabet, BitGrid, Grid, IntIn, Neighbours};
use std::ops::RangeInclusive;

const MIN_SIDE: usize = 2;
const MAX_SIDE: usize = 100;
const MIN_EXPLODING_GROUP: usize = 3;
const COLOURS: RangeInclusive<u8> = b'a'..=b'z';
const EMPTY: u8 = b'E';
const PLACES: Alphabet = Alphabet::of(COLOURS).or(EMPTY..=EMPTY);

type Field = Grid<u8, MAX_SIDE, MAX_SIDE>;

fn main() {
    ojkit::main(solve);
}

fn solve() {
    let mut field = Field::new(EMPTY);
    let [mut bubbles, mut same_colour, mut reached] = [(); 3].map(|()| BitGrid::new());
    while !at_end() {
        let (row, column) = read_case(&mut field);
        let colour = field[row][column];
        bubbles.select(&field, COLOURS);
        same_colour.select(&field, colour..=colour);

        reached.clear();
        reached.insert(row, column);
        reached.flood(&same_colour, Neighbours::Hex);
        let group = reached.count();
        let exploded = if group >= MIN_EXPLODING_GROUP { group } else { 0 };
        if exploded > 0 {
            bubbles.subtract(&reached);
        }

        reached.clear();
        reached.insert_row(0);
        reached.flood(&bubbles, Neighbours::Hex);
        bubbles.subtract(&reached);
        print_line(exploded + bubbles.count());
    }
}

// Fills `field` and returns the shot bubble's place, counted from 0.
fn read_case(field: &mut Field) -> (usize, usize) {
    input! {
        height: with IntIn("a height", MIN_SIDE..=MAX_SIDE),
        width: with IntIn("a width", MIN_SIDE..=MAX_SIDE),
        row: with IntIn("the shot's row", 1..=height),
        column: with IntIn("the shot's column", 1..=width - (row - 1) % 2),
    }
    let shot = (row - 1, column - 1);
    field.resize(height, width);
    with_reader(|input| {
        for r in 0..height {
            let places = &mut field[r];
            // Every second row is one place short.
            places[width - 1] = EMPTY;
            input.row(&mut places[..width - r % 2], PLACES);
            if r == shot.0 && places[shot.1] == EMPTY {
                input.fail(format!("the shot bubble at position {}", column), "`E`");
            }
        }
    });
    shot
}
