//! The versions of the DSL that brought something.

use crate::standard_version::Release;

pub const DSL_1_1: Release = Release { number: 1, title: "Cloudify DSL 1.1" };
pub const DSL_1_2: Release = Release { number: 2, title: "Cloudify DSL 1.2" };
pub const DSL_1_3: Release = Release { number: 3, title: "Cloudify DSL 1.3" };
pub const DSL_1_4: Release = Release { number: 4, title: "Cloudify DSL 1.4" };
pub const DSL_1_5: Release = Release { number: 5, title: "Cloudify DSL 1.5" };
pub const NATIVE_EDGE_1_0: Release = Release { number: 6, title: "NativeEdge DSL 1.0" };
