//! A set of the releases of one profile.

use std::ops::{BitAnd, BitOr, Sub};

/// By their indices, of which there are at most 32.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Releases(u32);

impl Releases {
    pub const ALL: Self = Self(u32::MAX);

    pub const fn only(index: usize) -> Self {
        Self(1 << index)
    }

    pub const fn since(first: usize) -> Self {
        Self(u32::MAX << first)
    }

    /// With both ends.
    pub const fn between(first: usize, last: usize) -> Self {
        Self(u32::MAX << first & u32::MAX >> (31 - last))
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, index: usize) -> bool {
        !(self & Self::only(index)).is_empty()
    }

    pub fn indices(self) -> impl Iterator<Item = usize> {
        (0..32 - self.0.leading_zeros() as usize).filter(move |&it| self.contains(it))
    }
}

impl BitAnd for Releases {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Releases {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Releases {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromIterator<Releases> for Releases {
    fn from_iter<I: IntoIterator<Item = Releases>>(sets: I) -> Self {
        sets.into_iter().fold(Self::default(), Self::bitor)
    }
}
