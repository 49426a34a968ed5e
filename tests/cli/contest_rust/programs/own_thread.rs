use ojkit::prelude::{input, print, println, read_value};

fn main() {
    ojkit::main(solve);
}

fn solve() {
    input! { m: usize }
    println!("{m} edges");
    let work = move || {
        input! { edges: [(usize, usize, f64); m] }
        edges.iter().for_each(|(from, to, cost)| println!("{to} {from} {cost:.1}"));
    };
    std::thread::Builder::new().stack_size(64 << 20).spawn(work).unwrap().join().unwrap();
    println!("{}", read_value!(String));
}
