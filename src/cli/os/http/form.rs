//! The bodies of requests.

use anyhow::Result;
use std::io::Read;
use ureq::unversioned::multipart::{Form, Part};
use url::form_urlencoded::Serializer;

pub struct Body {
    pub content_type: String,
    pub bytes: Vec<u8>,
}

impl Body {
    pub fn json(value: &serde_json::Value) -> Body {
        Body { content_type: "application/json".into(), bytes: value.to_string().into() }
    }

    pub fn form(fields: &[(&str, &str)]) -> Body {
        let text = Serializer::new(String::new()).extend_pairs(fields).finish();
        Body { content_type: "application/x-www-form-urlencoded".into(), bytes: text.into() }
    }

    /// `file` is the part's name, the file's name and its text.
    pub fn with_file(fields: &[(&str, &str)], file: (&str, &str, &str)) -> Result<Body> {
        let (part, name, text) = file;
        let content = Part::text(text).file_name(name).mime_str("application/octet-stream")?;
        let form = fields.iter().fold(Form::new(), |form, (field, value)| form.text(field, value));
        let (mut form, mut bytes) = (form.part(part, content), Vec::new());
        form.read_to_end(&mut bytes)?;
        Ok(Body {
            content_type: format!("multipart/form-data; boundary={}", form.boundary()),
            bytes,
        })
    }
}
