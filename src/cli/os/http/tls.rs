//! HTTPS for the client. A contest on a closed network often has a certificate that it signed
//! itself, which ureq's own TLS refuses even when the user trusts it.

use crate::os::files;
use anyhow::{Context, Result};
use rustls::client::WebPkiServerVerifier;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{
    CertificateError, ClientConfig, ClientConnection, DigitallySignedStruct, RootCertStore,
    SignatureScheme, StreamOwned,
};
use std::io::{Read, Write};
use std::sync::{Arc, LazyLock};
use ureq::unversioned::transport::{
    Buffers, ConnectionDetails, Connector, Either, LazyBuffers, NextTimeout, Transport,
    TransportAdapter,
};

/// Read once, since waiting for a verdict makes a connection every few seconds.
static OF_SYSTEM: LazyLock<Vec<CertificateDer>> =
    LazyLock::new(|| rustls_native_certs::load_native_certs().certs);

/// It trusts the file in `SSL_CERT_FILE`, or else the system's authorities and the public ones.
fn client_config() -> Result<ClientConfig> {
    let mut roots = RootCertStore::empty();
    let trusted = match std::env::var_os("SSL_CERT_FILE").filter(|path| !path.is_empty()) {
        Some(path) => {
            let pem = files::read_text(path.as_ref())?;
            CertificateDer::pem_slice_iter(pem.as_bytes()).collect::<Result<_, _>>()?
        }
        None => {
            roots.extend(webpki_roots::TLS_SERVER_ROOTS.iter().cloned());
            OF_SYSTEM.clone()
        }
    };
    roots.add_parsable_certificates(trusted.iter().cloned());
    // It lacks post-quantum key exchange, but the other provider is a long build of C code.
    #[allow(deprecated)]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let usual = WebPkiServerVerifier::builder_with_provider(roots.into(), provider.clone());
    let verifier = Verifier { usual: usual.build().context("it holds no certificate")?, trusted };
    let builder =
        ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions()?;
    Ok(builder
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(verifier))
        .with_no_client_auth())
}

/// The usual rules, but that a server may show the very certificate of a trusted authority.
#[derive(Debug)]
struct Verifier {
    usual: Arc<WebPkiServerVerifier>,
    trusted: Vec<CertificateDer<'static>>,
}

/// `openssl req -x509` names the host only in the subject, unless it is told more.
fn is_for(certificate: &CertificateDer, name: &ServerName) -> bool {
    let Ok(parsed) = webpki::EndEntityCert::try_from(certificate) else { return false };
    let host = name.to_str();
    let in_der = [&[host.len() as u8], host.as_bytes()].concat();
    let is_in_subject = memchr::memmem::find(parsed.subject(), &in_der).is_some();
    parsed.verify_is_valid_for_subject_name(name).is_ok()
        || (parsed.valid_dns_names().next().is_none() && is_in_subject)
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        shown: &CertificateDer,
        chain: &[CertificateDer],
        name: &ServerName,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        let verified = self.usual.verify_server_cert(shown, chain, name, ocsp, now);
        // The dates are checked before this error can arise.
        if let Err(rustls::Error::InvalidCertificate(CertificateError::Other(why))) = &verified
            && why.0.downcast_ref() == Some(&webpki::Error::CaUsedAsEndEntity)
        {
            return match (self.trusted.contains(shown), is_for(shown, name)) {
                (true, true) => Ok(ServerCertVerified::assertion()),
                (true, false) => Err(CertificateError::NotValidForName.into()),
                (false, _) => Err(CertificateError::UnknownIssuer.into()),
            };
        }
        verified
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        self.usual.verify_tls12_signature(message, certificate, signature)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        self.usual.verify_tls13_signature(message, certificate, signature)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.usual.supported_verify_schemes()
    }
}

/// The last link in ureq's chain of connectors.
#[derive(Debug)]
pub struct Tls;

pub struct Encrypted {
    buffers: LazyBuffers,
    stream: StreamOwned<ClientConnection, TransportAdapter>,
}

/// Why no connection could be made private.
#[derive(Debug, thiserror::Error)]
#[error("{0:#}")]
pub struct HandshakeFailed(anyhow::Error);

impl<Plain: Transport> Connector<Plain> for Tls {
    type Out = Either<Plain, Encrypted>;

    fn connect(
        &self,
        details: &ConnectionDetails,
        plain: Option<Plain>,
    ) -> Result<Option<Self::Out>, ureq::Error> {
        match plain {
            Some(plain) if details.needs_tls() => match shake_hands(details, plain.boxed()) {
                Ok(encrypted) => Ok(Some(Either::B(encrypted))),
                Err(why) => Err(ureq::Error::Other(HandshakeFailed(why).into())),
            },
            plain => Ok(plain.map(Either::A)),
        }
    }
}

fn shake_hands(details: &ConnectionDetails, plain: Box<dyn Transport>) -> Result<Encrypted> {
    let host = details.uri.host().unwrap_or("").trim_matches(['[', ']']).to_string();
    let config = client_config().context("SSL_CERT_FILE")?;
    let mut connection = ClientConnection::new(config.into(), host.try_into()?)?;
    let mut socket = TransportAdapter::new(plain, details.current_time.clone());
    socket.set_timeout(details.timeout);
    if let Err(error) = connection.complete_io(&mut socket) {
        let unknown_issuer = rustls::Error::from(CertificateError::UnknownIssuer);
        let cause = error.get_ref().and_then(|cause| cause.downcast_ref());
        anyhow::ensure!(
            cause != Some(&unknown_issuer),
            "its certificate is not trusted; if the contest has its own, name that file in SSL_CERT_FILE"
        );
        return Err(error.into());
    }
    let sizes = details.config;
    Ok(Encrypted {
        buffers: LazyBuffers::new(sizes.input_buffer_size(), sizes.output_buffer_size()),
        stream: StreamOwned::new(connection, socket),
    })
}

impl std::fmt::Debug for Encrypted {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a TLS connection")
    }
}

impl Transport for Encrypted {
    fn buffers(&mut self) -> &mut dyn Buffers {
        &mut self.buffers
    }

    fn transmit_output(&mut self, len: usize, timeout: NextTimeout) -> Result<(), ureq::Error> {
        self.stream.sock.set_timeout(timeout);
        Ok(self.stream.write_all(&self.buffers.output()[..len])?)
    }

    fn await_input(&mut self, timeout: NextTimeout) -> Result<bool, ureq::Error> {
        self.stream.sock.set_timeout(timeout);
        let len = self.stream.read(self.buffers.input_append_buf())?;
        self.buffers.input_appended(len);
        Ok(len > 0)
    }

    fn is_open(&mut self) -> bool {
        self.stream.sock.get_mut().is_open()
    }

    fn is_tls(&self) -> bool {
        true
    }
}
