//! Each instruction on its edge values.

use super::{Call, agree, has_engine_and_compiler};

pub const INTEGER_UNARY: &str = "clz ctz popcnt extend8_s extend16_s";
pub const INTEGER_BINARY: &str = "add sub mul and or xor shl shr_s shr_u rotl rotr";
pub const DIVISIONS: &str = "div_s div_u rem_s rem_u";
pub const INTEGER_COMPARISONS: &str = "eq ne lt_s lt_u gt_s gt_u le_s le_u ge_s ge_u";
pub const FLOAT_COMPARISONS: &str = "eq ne lt gt le ge";

pub fn edges(kind: &str) -> Vec<u64> {
    let mut values = Vec::new();
    if kind.starts_with('i') {
        let mut sizes = vec![0, 1, 2, 7, 31, 32, 33, 63, 64, 0x80, 0xFF, 0x8000, 0x0100_0001];
        sizes.extend([0x7FFF_FFFF, 0x8000_0000, 0xFFFF_FF7F]);
        // These round wrongly if they are rounded twice.
        sizes.extend([(1 << 53) + 1, 0x0020_0000_2000_0001, 0x7FFF_FF40_0000_0001]);
        sizes.extend([1 << 63, (1 << 63) - 1, (1 << 63) + 0x401, 0x8000_0080_0000_0001]);
        let mask = if kind == "i32" { u32::MAX.into() } else { u64::MAX };
        values
            .extend(sizes.iter().flat_map(|&size: &u64| [size & mask, size.wrapping_neg() & mask]));
    } else {
        let mut sizes = vec![0.0, 0.1, 0.5, 1.0, 1.5, 2.5, 3.0, f64::INFINITY, f64::NAN, f64::MAX];
        sizes.extend([0.5f64.next_down(), 1.0f64.next_up(), 5e-324, f64::MIN_POSITIVE.next_down()]);
        sizes.extend([1e-45, 1e-38, 3.4e38, 2147483647.5, 2147483649.0, 4294967295.5]);
        // Added to 1, the x87 unit rounds this twice.
        sizes.push(2f64.powi(-53) + 2f64.powi(-80));
        for power in [23, 31, 32, 52, 63, 64].map(|exponent| 2f64.powi(exponent)) {
            let below =
                if kind == "f32" { (power as f32).next_down().into() } else { power.next_down() };
            sizes.extend([power, below]);
        }
        for value in sizes.iter().flat_map(|&size| [size, -size]) {
            values.push(if kind == "f32" {
                (value as f32).to_bits().into()
            } else {
                value.to_bits()
            });
        }
    }
    values.sort();
    values.dedup();
    values
}

fn from_bits(kind: &str) -> &'static str {
    match kind {
        "i32" => "i32.wrap_i64",
        "f32" => "i32.wrap_i64 f32.reinterpret_i32",
        "f64" => "f64.reinterpret_i64",
        _ => "",
    }
}

fn to_bits(kind: &str) -> &'static str {
    match kind {
        "i32" => "i64.extend_i32_u",
        "f32" => "i32.reinterpret_f32 i64.extend_i32_u",
        "f64" => "i64.reinterpret_f64",
        _ => "",
    }
}

#[derive(Default)]
struct Suite {
    bodies: Vec<String>,
    calls: Vec<Call>,
}

impl Suite {
    fn add_body(&mut self, body: String, firsts: &[u64], seconds: &[u64]) {
        for &first in firsts {
            self.calls
                .extend(seconds.iter().map(|&second| [self.bodies.len() as u64, first, second]));
        }
        self.bodies.push(body);
    }

    /// `prefix.name` for each of `names`, from `count` operands of type `from` to type `to`.
    fn add(&mut self, prefix: &str, names: &str, (count, from, to): (usize, &str, &str)) {
        for name in names.split(' ') {
            let mut body = format!("(local $result {to})");
            for operand in 0..count {
                body += &format!(" local.get {operand} {}", from_bits(from));
            }
            body += &format!(" {prefix}.{name}");
            // Only these three promise the bits of a NaN.
            if to.starts_with('f') && !["abs", "neg", "copysign"].contains(&name) {
                body += &format!(
                    " local.tee $result {to}.const nan local.get $result local.get $result {to}.eq select"
                );
            }
            let seconds = if count == 2 { edges(from) } else { vec![0] };
            self.add_body(format!("{body} {}", to_bits(to)), &edges(from), &seconds);
        }
    }
}

#[test]
fn each_computing_instruction_agrees_with_a_real_engine() {
    if !has_engine_and_compiler() {
        return;
    }
    let mut suite = Suite::default();
    for int in ["i32", "i64"] {
        suite.add(int, INTEGER_UNARY, (1, int, int));
        suite.add(int, "eqz", (1, int, "i32"));
        suite.add(int, INTEGER_BINARY, (2, int, int));
        suite.add(int, DIVISIONS, (2, int, int));
        suite.add(int, INTEGER_COMPARISONS, (2, int, "i32"));
    }
    for float in ["f32", "f64"] {
        suite.add(float, "abs neg ceil floor trunc nearest sqrt", (1, float, float));
        suite.add(float, "add sub mul div min max copysign", (2, float, float));
        suite.add(float, FLOAT_COMPARISONS, (2, float, "i32"));
        for (int, sign) in [("i32", 's'), ("i32", 'u'), ("i64", 's'), ("i64", 'u')] {
            suite.add(float, &format!("convert_{int}_{sign}"), (1, int, float));
            suite.add(
                int,
                &format!("trunc_{float}_{sign} trunc_sat_{float}_{sign}"),
                (1, float, int),
            );
        }
    }
    suite.add("i32", "wrap_i64", (1, "i64", "i32"));
    suite.add("i64", "extend_i32_s extend_i32_u", (1, "i32", "i64"));
    suite.add("i64", "extend32_s", (1, "i64", "i64"));
    suite.add("f32", "demote_f64", (1, "f64", "f32"));
    suite.add("f64", "promote_f32", (1, "f32", "f64"));
    assert!(agree(&suite.bodies, "", &suite.calls) > 300);
}

#[test]
fn constants_memory_and_data_agree_with_a_real_engine() {
    if !has_engine_and_compiler() {
        return;
    }
    let mut suite = Suite::default();
    let at = "local.get 1 FROM_I64";
    let fill = "(i64.store (ADDRESS.const 64) (local.get 0)) (i64.store (ADDRESS.const 72) (i64.const -77))";
    let mixed = "(i64.add (i64.load (ADDRESS.const 64)) (i64.load (ADDRESS.const 71)))";
    for kind in ["i32", "i64", "f32", "f64"] {
        for bits in edges(kind) {
            let literal = match kind {
                "f32" => format!("{:?}", f32::from_bits(bits as u32)).to_lowercase(),
                "f64" => format!("{:?}", f64::from_bits(bits)).to_lowercase(),
                _ => bits.to_string(),
            };
            suite.add_body(format!("{kind}.const {literal} {}", to_bits(kind)), &[0], &[0]);
        }
        let (widths, offsets): (&[&str], &[u64]) = match kind {
            "i32" => (&["", "8", "16"], &[0, 1, 7]),
            "i64" => (&["", "8", "16", "32"], &[0, 1, 7]),
            _ => (&[""], &[0]),
        };
        for width in widths {
            for sign in if width.is_empty() { vec![""] } else { vec!["_s", "_u"] } {
                let load =
                    format!("{fill} {at} {kind}.load{width}{sign} offset=64 {}", to_bits(kind));
                suite.add_body(load, &edges(kind), offsets);
            }
            let store =
                format!("{at} local.get 0 {} {kind}.store{width} offset=64", from_bits(kind));
            suite.add_body(format!("{fill} {store} {mixed}"), &edges(kind), offsets);
        }
    }
    for call in
        ["64 ADDRESS.const 67 # copy", "67 ADDRESS.const 64 # copy", "65 i32.const 0x1A5 # fill"]
    {
        let call = call.replace("# ", &format!("{at} memory."));
        suite.add_body(format!("{fill} ADDRESS.const {call} {mixed}"), &edges("i64"), &[0, 1, 9]);
    }

    // Every byte, then runs of zeros and of repeats whose lengths take one to three bytes.
    let mut data: Vec<u8> = (0..=255).collect();
    for len in [1, 2, 3, 63, 64, 65, 9000] {
        data.extend(std::iter::repeat_n(0, len).chain([1, 0, 200].repeat(3)));
        data.extend([7, 0, 0, 255].iter().cycle().take(len + 8));
    }
    // A table like std's for parsing floats, aligned and with small errors.
    data.resize(data.len().next_multiple_of(8) + 6, 0);
    let mut power = u128::MAX / 7 * 6;
    for error in 0..600 {
        power = power / 8 * 5;
        power = (power << power.leading_zeros()) + error % 3;
        data.extend(power.rotate_left(64).to_le_bytes());
    }
    let addresses: Vec<u64> = (1000..1030 + data.len() as u64).step_by(8).collect();
    suite.add_body(format!("{at} i64.load"), &[0], &addresses);
    let escaped: String = data.iter().map(|byte| format!("\\{byte:02x}")).collect();
    // A call through a pointer to nothing traps.
    suite.add_body("local.get 0 i64.const 0 i64.const 0 call $apply".into(), &[0, 9999], &[0]);
    let traps =
        agree(&suite.bodies, &format!("(data (ADDRESS.const 1010) \"{escaped}\")"), &suite.calls);
    assert_eq!(traps, 1);
}
