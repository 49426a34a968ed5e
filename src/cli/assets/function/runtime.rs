// Reads a function's arguments from JSON, and prints its result. This file is pasted beside a
// solution and may meet the judge's bare rustc, so it keeps to std, Rust 1.70 and edition 2018.

pub struct Arguments<'a> {
    whole: &'a str,
    rest: &'a str,
}

/// What should have come next.
pub struct Expected(&'static str);

pub type Read<T> = Result<T, Expected>;

/// Calls `call` until the input ends, and prints each result on a line.
pub fn serve(call: impl Fn(&mut Arguments) -> Result<String, String>) {
    let text = std::io::read_to_string(std::io::stdin()).map_err(|error| error.to_string());
    let served = text.and_then(|text| serve_text(&text, &mut std::io::stdout(), call));
    if let Err(error) = served {
        std::eprintln!("error: {}", error);
        std::process::exit(1);
    }
}

pub fn serve_text(
    text: &str,
    out: &mut dyn std::io::Write,
    call: impl Fn(&mut Arguments) -> Result<String, String>,
) -> Result<(), String> {
    let mut arguments = Arguments { whole: text, rest: text.trim_start_matches('\u{feff}') };
    loop {
        let before = arguments.rest.len();
        let line = call(&mut arguments)? + "\n";
        out.write_all(line.as_bytes()).map_err(|error| error.to_string())?;
        if arguments.rest.trim().is_empty() {
            return Ok(());
        }
        if arguments.rest.len() == before {
            return Err(arguments.mismatch("the function takes no argument", "the end"));
        }
    }
}

/// The runner tells, since some results are stated in two ways.
pub fn is_answer_a_number() -> bool {
    std::env::var_os("OJKIT_ANSWER_IS_NUMBER").is_some()
}

/// For a function that returns a length and leaves that many elements at the front of `list`.
pub fn prefix<T: ToJson>(list: &[T], len: i128) -> String {
    if is_answer_a_number() || len < 0 || len > list.len() as i128 {
        return len.to_string();
    }
    json(&list[..len as usize])
}

pub fn json<T: ToJson + ?Sized>(value: &T) -> String {
    let mut text = String::new();
    value.write(&mut text);
    text
}

impl<'a> Arguments<'a> {
    /// Skips a comma and a label such as `name:` or `name =`. `what` names it in an error.
    pub fn next<T: FromJson>(&mut self, what: &str) -> Result<T, String> {
        self.take(",");
        let after = self.rest.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        if let Some(value) = after.trim_start().strip_prefix(&[':', '='][..]) {
            self.rest = value;
        }
        T::read(self).map_err(|expected| self.mismatch(what, expected.0))
    }

    /// Whether what `each_call` reads is next.
    pub fn lists_calls(&self) -> bool {
        let mut ahead = Arguments { ..*self };
        ahead.next::<Vec<String>>("").is_ok()
            && ahead.next::<Opening>("").is_ok()
            && ahead.take("[")
    }

    /// Drives a class: an array of names, then an array that holds each call's arguments. `call`
    /// gets the name in lower case with no `_`, or `None` for the constructor.
    pub fn each_call(
        &mut self,
        mut call: impl FnMut(Option<&str>, &mut Self) -> Result<Option<String>, String>,
    ) -> Result<String, String> {
        let names: Vec<String> = self.next("the names of the calls")?;
        self.next::<Opening>("the arguments of the calls")?;
        let mut results = Vec::new();
        for (index, name) in names.iter().enumerate() {
            let what = std::format!("call {} (`{}`)", index + 1, name);
            self.next::<Opening>(&what)?;
            let key = name.to_lowercase().replace('_', "");
            let result = call(if index == 0 { None } else { Some(&key) }, self)?;
            results.push(result.ok_or(std::format!("{}: the class has no such method", what))?);
            if !self.take("]") {
                return Err(self.mismatch(&what, "no more arguments"));
            }
        }
        if !self.take("]") {
            return Err(self.mismatch("the arguments of the calls", "one array for each name"));
        }
        Ok(std::format!("[{}]", results.join(",")))
    }

    fn mismatch(&self, what: &str, expected: &str) -> String {
        let rest = self.rest.trim_start();
        let line = self.whole[..self.whole.len() - rest.len()].matches('\n').count() + 1;
        let found = match rest.lines().next() {
            Some(text) => std::format!("`{}`", text.chars().take(20).collect::<String>()),
            None => "the end of the input".into(),
        };
        std::format!("line {}: {}: expected {}, found {}", line, what, expected, found)
    }

    fn take(&mut self, mark: &str) -> bool {
        self.rest = self.rest.trim_start();
        let after = self.rest.strip_prefix(mark);
        self.rest = after.map_or(self.rest, str::trim_start);
        after.is_some()
    }

    fn word<T: std::str::FromStr>(&mut self, expected: &'static str) -> Read<T> {
        let rest = self.rest.trim_start();
        let len = rest.find(|c: char| c.is_whitespace() || c == ',' || c == ']');
        let (word, after) = rest.split_at(len.unwrap_or(rest.len()));
        let value = word.parse().map_err(|_| Expected(expected))?;
        self.rest = after;
        Ok(value)
    }

    /// The string at the start, and what follows it. LeetCode's older pages use single quotes.
    fn string(&self) -> Option<(String, &'a str)> {
        let mut chars = self.rest.trim_start().chars();
        let quote = chars.next().filter(|&c| c == '"' || c == '\'')?;
        let mut units = Vec::new();
        loop {
            let c = match chars.next()? {
                c if c == quote => return Some((String::from_utf16_lossy(&units), chars.as_str())),
                '\\' => match chars.next()? {
                    'u' => {
                        let digits: String = chars.by_ref().take(4).collect();
                        units.push(u16::from_str_radix(&digits, 16).ok()?);
                        continue;
                    }
                    'b' => '\x08',
                    'f' => '\x0c',
                    'n' => '\n',
                    'r' => '\r',
                    't' => '\t',
                    same => same,
                },
                plain => plain,
            };
            units.extend_from_slice(c.encode_utf16(&mut [0; 2]));
        }
    }
}

pub trait FromJson: Sized {
    fn read(arguments: &mut Arguments) -> Read<Self>;
}

pub trait ToJson {
    fn write(&self, out: &mut String);
}

/// Just the `[` of an array whose elements have several types.
struct Opening;

impl FromJson for Opening {
    fn read(arguments: &mut Arguments) -> Read<Self> {
        if arguments.take("[") { Ok(Opening) } else { Err(Expected("an array")) }
    }
}

macro_rules! scalars {
    ($($kind:ident)*) => {$(
        impl FromJson for $kind {
            fn read(arguments: &mut Arguments) -> Read<Self> {
                arguments.word(std::concat!("a value of type ", std::stringify!($kind)))
            }
        }

        impl ToJson for $kind {
            fn write(&self, out: &mut String) {
                *out += &self.to_string();
            }
        }
    )*};
}
scalars!(bool f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

impl FromJson for String {
    fn read(arguments: &mut Arguments) -> Read<Self> {
        let (text, after) = arguments.string().ok_or(Expected("a string in quotes"))?;
        arguments.rest = after;
        Ok(text)
    }
}

impl FromJson for char {
    fn read(arguments: &mut Arguments) -> Read<Self> {
        let one = arguments.string().and_then(|(text, after)| Some((text.parse().ok()?, after)));
        let (c, after) = one.ok_or(Expected("one character in quotes"))?;
        arguments.rest = after;
        Ok(c)
    }
}

impl<T: FromJson> FromJson for Option<T> {
    fn read(arguments: &mut Arguments) -> Read<Self> {
        if arguments.take("null") { Ok(None) } else { T::read(arguments).map(Some) }
    }
}

impl<T: FromJson> FromJson for Vec<T> {
    fn read(arguments: &mut Arguments) -> Read<Self> {
        Opening::read(arguments)?;
        let mut items = Vec::new();
        while !arguments.take("]") {
            if !items.is_empty() && !arguments.take(",") {
                return Err(Expected("`,` or `]`"));
            }
            items.push(T::read(arguments)?);
        }
        Ok(items)
    }
}

impl ToJson for () {
    fn write(&self, out: &mut String) {
        *out += "null";
    }
}

impl ToJson for str {
    fn write(&self, out: &mut String) {
        out.push('"');
        for c in self.chars() {
            match c {
                '"' | '\\' => out.extend(['\\', c]),
                '\0'..='\x1f' => *out += &std::format!("\\u{:04x}", c as u32),
                _ => out.push(c),
            }
        }
        out.push('"');
    }
}

impl ToJson for String {
    fn write(&self, out: &mut String) {
        self.as_str().write(out);
    }
}

impl ToJson for char {
    fn write(&self, out: &mut String) {
        self.to_string().write(out);
    }
}

impl<T: ToJson + ?Sized> ToJson for &T {
    fn write(&self, out: &mut String) {
        (**self).write(out);
    }
}

impl<T: ToJson> ToJson for Option<T> {
    fn write(&self, out: &mut String) {
        match self {
            Some(value) => value.write(out),
            None => *out += "null",
        }
    }
}

impl<T: ToJson> ToJson for [T] {
    fn write(&self, out: &mut String) {
        out.push('[');
        for (index, item) in self.iter().enumerate() {
            if index > 0 {
                out.push(',');
            }
            item.write(out);
        }
        out.push(']');
    }
}

impl<T: ToJson> ToJson for Vec<T> {
    fn write(&self, out: &mut String) {
        self[..].write(out);
    }
}
