//! What 2.0 has in the place of a keyname, where that is long or stands in several tables.

use crate::keynames::row::V2Status;
use crate::keynames::row::V2Status::{Removed, Tolerated};

pub const DROPPED: V2Status = Removed("TOSCA 1.3 had deprecated it");
pub const NO_OPERATION_HOST: V2Status = Removed("where an artifact runs is left to its type");
pub const USE_ALLOCATION: V2Status = Removed(
    "any number of relationships may end at a capability; `allocation` in a requirement assignment limits them",
);
pub const USE_COUNT: V2Status = Removed(
    "`count` gives the number of relationships, and `optional: true` lets them be left out",
);
pub const USE_METADATA: V2Status = Tolerated("`metadata` can say the same");
pub const USE_NODE_COUNT: V2Status = Removed("`count` gives the number of nodes");
pub const USE_PRECONDITION: V2Status = Removed(
    "write one condition under `precondition`, such as `{ $equal: [{ $get_attribute: [db, state] }, started] }`",
);
pub const USE_VALIDATION: V2Status =
    Removed("a `validation` clause can call a function that checks a schema");
