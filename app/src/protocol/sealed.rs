//! A part of a message that stays encoded until it is needed.
//!
//! A side that never opens it spends no time on it, and links no code for it.

use std::marker::PhantomData;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::encoding::{decode, encode};

#[derive(Debug)]
pub struct Sealed<T>(Vec<u8>, PhantomData<fn() -> T>);

impl<T: DeserializeOwned> Sealed<T> {
    pub fn open(&self) -> T {
        decode(&self.0).expect("it was sealed by this build")
    }
}

impl<T: Serialize> From<T> for Sealed<T> {
    fn from(content: T) -> Self {
        Self(encode(&content), PhantomData)
    }
}

impl<T> Default for Sealed<Vec<T>> {
    fn default() -> Self {
        Self(encode(&Vec::<()>::new()), PhantomData)
    }
}

impl<T> Clone for Sealed<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<T> PartialEq for Sealed<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Serialize for Sealed<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0)
    }
}

impl<'de, T> Deserialize<'de> for Sealed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(<&[u8]>::deserialize(deserializer)?.to_vec(), PhantomData))
    }
}
