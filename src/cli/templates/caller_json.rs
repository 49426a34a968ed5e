// Compiled beside a function-form bundle with the judge's bare rustc, so it uses std alone.

pub struct Rest<'a>(&'a str);

pub fn serve<T: Json>(call: impl Fn(&mut Rest) -> T) {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut rest = Rest(&text);
    while !rest.0.trim().is_empty() {
        let before = rest.0.len();
        println!("{}", call(&mut rest).write());
        if rest.0.len() == before {
            break;
        }
    }
}

impl<'a> Rest<'a> {
    // Skips a comma and a label such as `name:` or `name =`.
    pub fn argument<T: Json>(&mut self) -> T {
        self.take(",");
        let after = self.0.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        if let Some(value) = after.trim_start().strip_prefix(&[':', '='][..]) {
            self.0 = value;
        }
        T::read(self)
    }

    fn take(&mut self, mark: &str) -> bool {
        self.0 = self.0.trim_start();
        self.0.strip_prefix(mark).map(|rest| self.0 = rest.trim_start()).is_some()
    }

    fn cut(&mut self, len: usize) -> &'a str {
        let (head, tail) = self.0.split_at(len);
        self.0 = tail;
        head
    }

    fn word(&mut self) -> &'a str {
        self.0 = self.0.trim_start();
        let ends = |c: char| c.is_whitespace() || c == ',' || c == ']';
        self.cut(self.0.find(ends).unwrap_or(self.0.len()))
    }
}

pub trait Json {
    fn read(rest: &mut Rest) -> Self;
    fn write(&self) -> String;
}

macro_rules! scalars {
    ($($t:ty)*) => {$(
        impl Json for $t {
            fn read(rest: &mut Rest) -> Self {
                let word = rest.word();
                word.parse().unwrap_or_else(|_| panic!("the sample has `{}` for a {}", word, stringify!($t)))
            }
            fn write(&self) -> String {
                self.to_string()
            }
        }
    )*};
}
scalars!(bool f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

impl Json for String {
    fn read(rest: &mut Rest) -> Self {
        rest.0 = rest.0.trim_start().strip_prefix('"').expect("the sample has no string here");
        let mut units = Vec::new();
        loop {
            let plain = rest.0.find(&['"', '\\'][..]).expect("the sample has an unclosed string");
            units.extend(rest.cut(plain).encode_utf16());
            if rest.cut(1) == "\"" {
                return String::from_utf16_lossy(&units);
            }
            units.push(match rest.cut(1) {
                "u" => u16::from_str_radix(rest.cut(4), 16).unwrap(),
                "b" => 8,
                "t" => 9,
                "n" => 10,
                "f" => 12,
                "r" => 13,
                same => same.as_bytes()[0].into(),
            });
        }
    }

    fn write(&self) -> String {
        let escape = |c: char| match c {
            '"' | '\\' | '\0'..='\x1f' => format!("\\u{:04x}", c as u32),
            _ => c.to_string(),
        };
        format!("\"{}\"", self.chars().map(escape).collect::<String>())
    }
}

impl Json for char {
    fn read(rest: &mut Rest) -> Self {
        String::read(rest).parse().expect("the sample has no single character here")
    }

    fn write(&self) -> String {
        self.to_string().write()
    }
}

impl<T: Json> Json for Option<T> {
    fn read(rest: &mut Rest) -> Self {
        if rest.take("null") { None } else { Some(T::read(rest)) }
    }

    fn write(&self) -> String {
        self.as_ref().map_or("null".into(), T::write)
    }
}

impl<T: Json> Json for Vec<T> {
    fn read(rest: &mut Rest) -> Self {
        assert!(rest.take("["), "the sample has no array here");
        let mut items = Vec::new();
        while !rest.take("]") {
            items.push(T::read(rest));
            rest.take(",");
        }
        items
    }

    fn write(&self) -> String {
        format!("[{}]", self.iter().map(T::write).collect::<Vec<_>>().join(","))
    }
}
