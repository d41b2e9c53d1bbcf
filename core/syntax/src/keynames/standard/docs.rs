//! The documentation of the keynames that stand in several tables.

pub const ACTION: &str = "What is done, in order.";
pub const ARTIFACTS: &str = "The files that it is deployed with.";
pub const ATTRIBUTES: &str = "Values that are known once it is deployed.";
pub const CALL_OPERATION: &str = "The operation to call, such as `Standard.start`.";
pub const CAPABILITIES: &str = "What a node offers to other nodes.";
pub const CAPABILITY: &str = "The capability that is meant, by its name or its type.";
pub const CHECKSUM: &str = "Lets the orchestrator tell that the file is intact.";
pub const CONDITION: &str = "What has to hold for it to go ahead.";
pub const CONSTRAINTS: &str = "Conditions that the value has to meet.";
pub const COPY: &str = "Another template, whose contents this one starts from.";
pub const COUNT: &str = "How many of these there are.";
pub const DEFAULT: &str = "The value when none is given.";
pub const DERIVED_FROM: &str = "The type that this one inherits from.";
pub const DESCRIPTION: &str = "Says what this is, for people.";
pub const DIRECTIVES: &str =
    "Tells the orchestrator how to come by this, such as by selecting or substituting.";
pub const ENTRY_SCHEMA: &str = "What each item of the list, or each value of the map, is like.";
pub const EVALUATIONS: &str = "How often the condition is judged in that time.";
pub const EVENT: &str = "The event that sets it off.";
pub const EXTERNAL_SCHEMA: &str = "A schema in another language that the value has to fit.";
pub const FILE: &str = "Where the file is: a path from this file, or a URL.";
pub const FUNCTIONS: &str = "Functions of your own, which values may call.";
pub const IMPLEMENTATION: &str = "The artifact that does the work.";
pub const INLINE: &str = "Another workflow, to run as a part of this one.";
pub const INPUTS: &str = "Values that are passed in.";
pub const INTERFACES: &str = "The operations that manage it, such as `create` and `start`.";
pub const KEY_SCHEMA: &str = "What each key of the map is like.";
pub const MEMBERS: &str = "What the group holds.";
pub const METADATA: &str = "Names and values for people and tools. TOSCA gives them no meaning.";
pub const METHOD: &str = "How those judgements are combined.";
pub const NAMESPACE: &str =
    "The name of a file's namespace, or the prefix of the names that an import brings.";
pub const NODE: &str = "The node template, or the type of node, that is meant.";
pub const NODE_FILTER: &str = "Conditions that the orchestrator chooses a node by.";
pub const NOTIFICATIONS: &str = "Events that it reports to the orchestrator.";
pub const OCCURRENCES: &str = "How few and how many there may be, such as `[0, UNBOUNDED]`.";
pub const OPERATIONS: &str = "What the orchestrator can ask it to do.";
pub const OPERATION_HOST: &str = "The node that the operation runs on.";
pub const OUTPUTS: &str = "Values that are handed back.";
pub const PERIOD: &str = "The time over which the condition is judged.";
pub const PROFILE: &str = "The name of a profile: a set of types that files import by this name.";
pub const PROPERTIES: &str = "Values that are chosen before deployment.";
pub const RELATIONSHIP: &str = "The type or the template of the link to the target.";
pub const REPOSITORY: &str = "The repository that the file is in.";
pub const REQUIRED: &str = "With `false`, it may be left without a value.";
pub const REQUIREMENTS: &str = "What a node needs from other nodes.";
pub const STATUS: &str = "Whether it is supported, experimental or on its way out.";
pub const TARGET: &str = "The node template or the group that this acts on.";
pub const TARGETS: &str = "What the policy applies to.";
pub const TARGET_RELATIONSHIP: &str =
    "The requirement of the target whose relationship this acts on.";
pub const TOPOLOGY_TEMPLATE: &str =
    "The nodes to deploy, with their inputs, relationships and outputs.";
pub const TRIGGERS: &str = "What the policy does when an event occurs.";
pub const TYPE: &str = "The type that says what this has and may do.";
pub const VALIDATION: &str = "A condition on `$value` that has to hold.";
pub const VALID_RELATIONSHIP_TYPES: &str = "The types of relationship that may end here.";
pub const VALID_SOURCE_TYPES: &str = "The types of node that a relationship may start at.";
pub const VALID_TARGET_TYPES: &str = "The types of capability that the relationship may end at.";
pub const VALUE: &str = "The value, which nothing may override.";
pub const VERSION: &str = "The version of this definition, such as `1.2.0`.";
