use ojkit::{BitGrid, FixedVec, Grid};
use std::collections::HashSet;

#[test]
fn one_method_prints_numbers_text_tuples_and_lists() {
    let text = ojkit::run_on("2 ab 1.5 7 8", |input, out| {
        let (count, word, share): (usize, String, f64) = input.read();
        let values: Vec<u128> = input.vec(count);
        out.print((&word, share, &values[..], 'é')).newline();
        out.print([values.clone(), vec![]]).print(1e21).text(" ").ints(&values, "+").newline();
        std::io::Write::write_all(out, b"bytes").unwrap();
    });
    assert_eq!(text.unwrap(), "ab 1.5 7 8 é\n7 8\n1000000000000000000000 7+8\nbytes");
}

#[test]
fn arrays_are_compared_and_shown_by_what_they_hold_now() {
    let mut popped: FixedVec<u8, 4> = (1..=3).collect();
    popped.pop();
    assert_eq!(HashSet::from([popped, (1..=2).collect(), (1..=3).collect()]).len(), 2);

    let [mut shrunk, mut small, full] = [(); 3].map(|()| Grid::<u8, 3, 3>::new(0));
    shrunk[2][2] = 9;
    shrunk.resize(2, 2);
    small.resize(2, 2);
    assert_eq!(format!("{shrunk:#?}"), "[\n    [0, 0],\n    [0, 0],\n]");
    assert_eq!(HashSet::from([shrunk, small, full]).len(), 2);

    let [mut emptied, mut two, empty] = [(); 3].map(|()| BitGrid::<4>::new());
    emptied.insert_row(3);
    emptied.subtract(&emptied.clone());
    two.insert(1, 63);
    two.insert(2, 126);
    assert_eq!(format!("{two:?}"), "{(1, 63), (2, 126)}");
    assert_eq!(HashSet::from([emptied, two, empty]).len(), 2);
}
