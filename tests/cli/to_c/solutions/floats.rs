// The length of a closed path, and the direction of its last point.
use ojkit::prelude::{input, println};

fn main() {
    ojkit::main(solve);
}

fn solve() {
    input! { n: usize, points: [(f64, f64); n] }
    let mut length = 0.0;
    for (a, b) in points.iter().zip(points.iter().cycle().skip(1)) {
        length += ((a.0 - b.0).powi(2) + (a.1 - b.1).powi(2)).sqrt();
    }
    let (x, y) = points[n - 1];
    println!("{:.6} {:.6}", length, y.atan2(x));
}
