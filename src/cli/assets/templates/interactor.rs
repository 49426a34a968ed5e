// Talks with the solution: `println!` goes to it, and `input!` reads what it prints. A failed
// `assert!` is a WA with its message. `case` reads the case's .in file, which the solution never sees.

use ojkit::prelude::{input, print, println};
use ojkit::Reader;

fn main() {
    ojkit::check::interactor(interact);
}

// This plays "guess the number". Replace it with the statement's rules.
fn interact(case: &mut Reader) {
    let (limit, secret): (i64, i64) = case.read();
    println!("{}", limit);
    let mut questions = 0;
    loop {
        input! { kind: char, guess: i64 }
        if kind == '!' {
            assert!(guess == secret, "the number is {}, not {}", secret, guess);
            return;
        }
        questions += 1;
        assert!(questions <= 30, "too many questions");
        println!("{}", if secret < guess { "<" } else { ">=" });
    }
}
