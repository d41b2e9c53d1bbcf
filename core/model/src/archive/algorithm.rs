//! The hash functions that packages use, by the names that they give them.

use std::io::{self, Read, Write};

use sha2::digest::DynDigest;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Algorithm {
    Md5,
    Sha1,
    Sha224,
    Sha256,
    Sha384,
    Sha512,
}

use Algorithm::{Md5, Sha1, Sha224, Sha256, Sha384, Sha512};

impl Algorithm {
    pub const ALL: [Self; 6] = [Md5, Sha1, Sha224, Sha256, Sha384, Sha512];

    pub fn name(self) -> &'static str {
        match self {
            Md5 => "MD5",
            Sha1 => "SHA-1",
            Sha224 => "SHA-224",
            Sha256 => "SHA-256",
            Sha384 => "SHA-384",
            Sha512 => "SHA-512",
        }
    }

    /// In any case and with any punctuation: `SHA-256`, `sha256`, `SHA2_256`.
    pub fn named(name: &str) -> Option<Self> {
        let letters = name.chars().filter(|c| c.is_alphanumeric());
        Some(match &*letters.collect::<String>().to_ascii_lowercase() {
            "md5" => Md5,
            "sha1" => Sha1,
            "sha224" | "sha2224" => Sha224,
            "sha256" | "sha2256" => Sha256,
            "sha384" | "sha2384" => Sha384,
            "sha512" | "sha2512" => Sha512,
            _ => return None,
        })
    }

    /// Of a digest, in bytes.
    pub fn size(self) -> usize {
        self.hasher().output_size()
    }

    /// In lower-case hexadecimal.
    pub fn digest(self, bytes: &[u8]) -> String {
        let mut hasher = self.hasher();
        hasher.update(bytes);
        hex::encode(hasher.finalize())
    }

    /// The same for what may not fit in memory.
    pub fn digest_of(self, mut content: impl Read) -> io::Result<String> {
        let mut hashers = Hashers::new([self]);
        io::copy(&mut content, &mut hashers)?;
        Ok(hashers.finish().map(|(_, digest)| digest).collect())
    }

    fn hasher(self) -> Box<dyn DynDigest> {
        match self {
            Md5 => Box::new(md5::Md5::default()),
            Sha1 => Box::new(sha1::Sha1::default()),
            Sha224 => Box::new(sha2::Sha224::default()),
            Sha256 => Box::new(sha2::Sha256::default()),
            Sha384 => Box::new(sha2::Sha384::default()),
            Sha512 => Box::new(sha2::Sha512::default()),
        }
    }
}

/// Computes several digests of what is written to it.
pub(super) struct Hashers(Vec<(Algorithm, Box<dyn DynDigest>)>);

impl Hashers {
    pub fn new(algorithms: impl IntoIterator<Item = Algorithm>) -> Self {
        Self(algorithms.into_iter().map(|it| (it, it.hasher())).collect())
    }

    pub fn finish(self) -> impl Iterator<Item = (Algorithm, String)> {
        self.0.into_iter().map(|(algorithm, hasher)| (algorithm, hex::encode(hasher.finalize())))
    }
}

impl Write for Hashers {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.iter_mut().for_each(|(_, hasher)| hasher.update(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
