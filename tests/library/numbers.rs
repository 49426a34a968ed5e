use ojkit::generate::{Gen, join};
use ojkit::{Int, Integer};

fn assert_round_trip<T: Integer + TryFrom<i128>>() {
    let mut g = Gen::new(1);
    let powers = (0..=38).map(|e| 10i128.pow(e)).chain((0..127).map(|e| 1 << e));
    let mut values: Vec<i128> = powers.flat_map(|p| [p - 1, p, p + 1, -p - 1, -p, 1 - p]).collect();
    values.extend((0..20_000).map(|i| (g.range(i64::MIN..=i64::MAX) >> (i % 64)) as i128));
    let text = join(values.into_iter().filter_map(|v| T::try_from(v).ok()), " ");
    let copy = ojkit::run_on(&text, |input, out| {
        while !input.at_end() {
            out.int(input.int::<T>()).text(" ");
            if !input.at_end() {
                out.int(proconio::read_value!(from &mut *input, Int<T>)).text(" ");
            }
        }
    });
    assert!(copy.unwrap().trim_end() == text);
}

#[test]
fn integers_of_every_type_are_read_and_written_exactly() {
    macro_rules! check {
        ($($t:ty)*) => {$(assert_round_trip::<$t>();)*};
    }
    check!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
}

#[test]
fn a_fuzzed_token_is_an_integer_exactly_when_std_says_so() {
    let mut g = Gen::new(2);
    for _ in 0..crate::fuzz_rounds(20_000) {
        let len = g.range(1..=21);
        let token = g.string(len, &format!("{}-+/:.é\0", "0123456789".repeat(8)));
        // The vector path starts 16 bytes into the buffer.
        let pad = g.choose(&[1, 20]);
        let mut read = None;
        let _ = ojkit::run_on(&format!("{:>pad$} {token} 0", 0), |input, _| {
            input.int::<u8>();
            read = Some(input.int::<i64>());
        });
        assert_eq!(read, token.parse().ok(), "{token:?}");
    }
}

#[test]
fn floats_must_be_finite() {
    for token in ["nan", "inf", "1e999", "1,5"] {
        let error = ojkit::run_on(token, |input, _| _ = input.float()).unwrap_err();
        assert_eq!(error.to_string(), format!("line 1: expected a number, found `{token}`"));
    }
}
