use crate::*;
use std::io::{self, Read, Write};
use std::rc::Rc;

/// A judge that has said everything it will until it gets a reply.
struct Silent;

impl Read for Silent {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("the reader waited for input that it does not need")
    }
}

#[test]
fn the_reader_never_waits_for_more_than_the_value_needs() {
    let table: [(&str, Solve); 5] = [
        ("7\n", |input, out| _ = out.int(input.int::<u8>())),
        ("7 ", |input, out| write!(out, "{}", input.float())),
        ("7\n", |input, out| _ = out.int(proconio::read_value!(from input, u8))),
        ("[7]", |input, out| _ = input.json_array(1, |i, _| _ = out.int(i.json_int("n", 0..=9)))),
        ("7\n", |input, out| {
            let mut row = [0];
            input.row(&mut row, ojkit::Alphabet::of(b'0'..=b'9'));
            out.text(row);
        }),
    ];
    for (said, solve) in table {
        assert_eq!(transcript(said.as_bytes().chain(Silent), solve), "7");
    }
}

#[test]
fn tokens_may_be_longer_than_the_buffer_up_to_the_limit() {
    let echo: Solve = |input, out| {
        proconio::input! { from input, a: String, b: String }
        out.text(a).text(" ").text(b);
    };
    for len in [65_535, 65_536, 65_537, 1_000_000] {
        let text = format!("{} é", "x".repeat(len));
        assert!(transcript(text.as_bytes(), echo) == text, "{len}");
    }
    let message = "line 1: expected a token or line of at most 16 MiB, found a longer one";
    assert_eq!(transcript(io::repeat(b'x'), echo), message);
}

struct Failing(io::ErrorKind);

impl Write for Failing {
    fn write(&mut self, _: &[u8]) -> io::Result<usize> {
        Err(self.0.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_closed_pipe_is_quiet_and_a_full_disk_is_an_error() {
    for count in [1, 100_000] {
        let write_to = |kind| {
            ojkit::run_with(io::empty(), Failing(kind), |_, out| _ = out.ints(0..count, " "))
        };
        assert!(write_to(io::ErrorKind::BrokenPipe).is_ok());
        let error = write_to(io::ErrorKind::StorageFull).unwrap_err();
        assert!(error.to_string().starts_with("cannot write the output: "));
    }
}

#[test]
fn a_reader_that_takes_the_place_of_the_shared_one_stays_on_its_thread() {
    struct NotSend(#[allow(dead_code)] Rc<()>);
    impl Read for NotSend {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Ok(0)
        }
    }
    let owner = Rc::new(());
    for panics in [false, true] {
        let _ = std::panic::catch_unwind(|| {
            ojkit::prelude::with_reader(|input| {
                *input = ojkit::Reader::new(NotSend(owner.clone()));
                assert!(!panics);
            })
        });
        assert_eq!(Rc::strong_count(&owner), 1);
    }
}
