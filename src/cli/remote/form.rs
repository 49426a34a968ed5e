//! The bodies of requests.

pub struct Body {
    pub content_type: String,
    pub bytes: Vec<u8>,
}

/// `text` as one piece of a path, a query or a form.
pub fn escaped(text: &str) -> String {
    let mut all = String::new();
    for byte in text.bytes() {
        if byte.is_ascii_alphanumeric() || b"-_.~".contains(&byte) {
            all.push(byte.into());
        } else {
            all += &format!("%{byte:02X}");
        }
    }
    all
}

impl Body {
    pub fn json(value: &serde_json::Value) -> Body {
        Body { content_type: "application/json".into(), bytes: value.to_string().into() }
    }

    pub fn form(fields: &[(&str, &str)]) -> Body {
        let pairs: Vec<_> =
            fields.iter().map(|(name, value)| format!("{name}={}", escaped(value))).collect();
        Body {
            content_type: "application/x-www-form-urlencoded".into(),
            bytes: pairs.join("&").into(),
        }
    }

    /// `file` is the part's name, the file's name and its text.
    pub fn with_file(fields: &[(&str, &str)], file: (&str, &str, &str)) -> Body {
        let (part, name, text) = file;
        let mut boundary = String::from("ojkit-boundary");
        while fields
            .iter()
            .map(|field| field.1)
            .chain([text])
            .any(|value| value.contains(&boundary))
        {
            boundary.push('x');
        }
        let start = format!("--{boundary}\r\nContent-Disposition: form-data; name=");
        let mut all = String::new();
        for (field, value) in fields {
            all += &format!("{start}\"{field}\"\r\n\r\n{value}\r\n");
        }
        all += &format!("{start}\"{part}\"; filename=\"{}\"\r\n", escaped(name));
        all +=
            &format!("Content-Type: application/octet-stream\r\n\r\n{text}\r\n--{boundary}--\r\n");
        Body {
            content_type: format!("multipart/form-data; boundary={boundary}"),
            bytes: all.into(),
        }
    }
}
