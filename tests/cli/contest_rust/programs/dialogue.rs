use ojkit::prelude::{input, print, println};

fn main() {
    ojkit::main(solve);
}

fn solve() {
    input! { mut high: u64 }
    let mut low = 1;
    while low < high {
        let middle = (low + high) / 2;
        println!("? {}", middle);
        input! { reply: char }
        if reply == '>' {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    println!("! {}", low);
}
