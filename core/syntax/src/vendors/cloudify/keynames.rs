//! The keynames of a blueprint, each with the version that brought it.

use toscope_base::TypeKind;

use super::releases::{DSL_1_1, DSL_1_2, DSL_1_3, DSL_1_4, DSL_1_5};
use crate::keynames::Availability::{SinceRelease, Unlisted};
use crate::keynames::V2Status::Absent;
use crate::keynames::shapes::{
    ATTRIBUTE_DEFINITIONS, BOOLEAN, CONSTRAINTS, EXPRESSION, INPUT_DEFINITIONS, INPUT_VALUES,
    INTERFACES, PROPERTY_DEFINITIONS, PROPERTY_VALUES, TEXT, TEXT_MAP, VALUE, definition,
    definitions, list, map, name, names, type_name,
};
use crate::keynames::{
    ALWAYS, DefinitionKind as Kind, Item, KeynameChange, NameKind, Shape, add, docs, replace, row,
};

/// The only type that `policies` may have.
pub const SCALING_POLICY: &str = "cloudify.policies.scaling";
const EXECUTORS: &[&str] = &["central_deployment_agent", "host_agent"];
pub const STRING: Shape = name(NameKind::New);

pub const TRIGGER_TYPE: Kind = Kind::Vendor("a policy trigger");
pub const WORKFLOW_PARAMETER: Kind = Kind::Vendor("a parameter");
pub const DISPLAY: Kind = Kind::Vendor("`display`");
pub const INSTANCES: Kind = Kind::Vendor("`instances`");
pub const NODE_CAPABILITIES: Kind = Kind::Vendor("`capabilities`");
pub const SCALABLE: Kind = Kind::Vendor("`scalable`");
pub const SCALING: Kind = Kind::Vendor("scaling");
pub const GROUP_POLICY: Kind = Kind::Vendor("the policy of a group");
pub const OUTPUT: Kind = Kind::Vendor("an output");
pub const CAPABILITY: Kind = Kind::Vendor("a capability");
pub const AVAILABILITY: Kind = Kind::Vendor("`availability_rules`");
pub const PLUGIN: Kind = Kind::Vendor("a plugin");
pub const PLUGIN_PROPERTY: Kind = Kind::Vendor("the property of a plugin");
pub const LABEL: Kind = Kind::Vendor("a label");
pub const SETTINGS: Kind = Kind::Vendor("`deployment_settings`");
pub const SCHEDULE: Kind = Kind::Vendor("a schedule");
pub const EXECUTION: Kind = Kind::Vendor("`execution_arguments`");

#[rustfmt::skip]
pub const KEYNAMES: &[KeynameChange] = &[
    replace(&[Kind::File], "a blueprint", &[
        row("tosca_definitions_version", ALWAYS, Absent, name(NameKind::Version),
            "The version of the DSL that the file is written in."),
        row("description", SinceRelease(DSL_1_2), Absent, STRING, docs::DESCRIPTION),
        row("metadata", ALWAYS, Absent, TEXT_MAP, "Names and values for people and tools."),
        row("imports", ALWAYS, Absent, list(Item::Definition(Kind::Import)),
            "Files, plugins and blueprints that are merged into this one."),
        row("dsl_definitions", SinceRelease(DSL_1_2), Absent, map(NameKind::New, Item::Expression),
            "Anchored values for aliases to reuse. They mean nothing by themselves."),
        row("inputs", ALWAYS, Absent, definitions(NameKind::Input, Kind::Parameter), docs::INPUTS),
        row("plugins", ALWAYS, Absent, definitions(NameKind::New, PLUGIN),
            "The code that operations and workflows are mapped to."),
        row("data_types", SinceRelease(DSL_1_2), Absent,
            definitions(NameKind::New, Kind::Type(TypeKind::Data)),
            "Kinds of value, with their properties."),
        row("node_types", ALWAYS, Absent, definitions(NameKind::New, Kind::Type(TypeKind::Node)),
            "Kinds of node, which node templates name as their `type`."),
        row("relationships", ALWAYS, Absent,
            definitions(NameKind::New, Kind::Type(TypeKind::Relationship)),
            "Kinds of relationship between two nodes."),
        row("node_templates", ALWAYS, Absent, definitions(NameKind::New, Kind::Node),
            "The nodes to deploy, each under a name of your choice."),
        row("workflows", ALWAYS, Absent, definitions(NameKind::New, Kind::Workflow),
            "What can be run on a deployment."),
        row("policy_types", ALWAYS, Absent,
            definitions(NameKind::New, Kind::Type(TypeKind::Policy)),
            "Kinds of policy that a group may have."),
        row("policy_triggers", ALWAYS, Absent, definitions(NameKind::New, TRIGGER_TYPE),
            "Kinds of action that the policy of a group may set off."),
        row("groups", ALWAYS, Absent, definitions(NameKind::New, Kind::Group),
            "Named sets of node templates."),
        row("policies", SinceRelease(DSL_1_3), Absent, definitions(NameKind::New, Kind::Policy),
            "How many instances of each group there are."),
        row("outputs", ALWAYS, Absent, definitions(NameKind::Output, OUTPUT), docs::OUTPUTS),
        row("capabilities", ALWAYS, Absent, definitions(NameKind::New, CAPABILITY),
            "Values that other deployments can read."),
        row("labels", ALWAYS, Absent, definitions(NameKind::New, LABEL),
            "The labels of each deployment."),
        row("blueprint_labels", ALWAYS, Absent, definitions(NameKind::New, LABEL),
            "The labels of the blueprint itself."),
        row("resource_tags", SinceRelease(DSL_1_3), Absent, map(NameKind::New, Item::Expression),
            "Tags for the resources that plugins create."),
        row("deployment_settings", ALWAYS, Absent, definition(SETTINGS),
            "The name, the groups and the schedules of a new deployment."),
        row("imported_blueprints", Unlisted, Absent, TEXT,
            "Written by the manager: the blueprints that were merged in."),
        row("namespaces_mapping", Unlisted, Absent, TEXT_MAP,
            "Written by the manager: the blueprint behind each namespace."),
    ]),
    replace(&[Kind::Type(TypeKind::Node)], "a node type", &[
        row("derived_from", ALWAYS, Absent, name(NameKind::Parent(TypeKind::Node)),
            docs::DERIVED_FROM),
        row("properties", ALWAYS, Absent, PROPERTY_DEFINITIONS, docs::PROPERTIES),
        row("runtime_properties", SinceRelease(DSL_1_5), Absent, ATTRIBUTE_DEFINITIONS,
            docs::ATTRIBUTES),
        row("interfaces", ALWAYS, Absent, INTERFACES, docs::INTERFACES),
    ]),
    replace(&[Kind::Type(TypeKind::Data)], "a data type", &[
        row("derived_from", ALWAYS, Absent, name(NameKind::Parent(TypeKind::Data)),
            docs::DERIVED_FROM),
        row("description", ALWAYS, Absent, STRING, docs::DESCRIPTION),
        row("version", ALWAYS, Absent, STRING, docs::VERSION),
        row("properties", ALWAYS, Absent, PROPERTY_DEFINITIONS, docs::PROPERTIES),
    ]),
    replace(&[Kind::Type(TypeKind::Relationship)], "a relationship type", &[
        row("derived_from", ALWAYS, Absent, name(NameKind::Parent(TypeKind::Relationship)),
            docs::DERIVED_FROM),
        row("properties", ALWAYS, Absent, PROPERTY_DEFINITIONS, docs::PROPERTIES),
        row("source_interfaces", ALWAYS, Absent, INTERFACES,
            "The operations that run on the node that has the relationship."),
        row("target_interfaces", ALWAYS, Absent, INTERFACES,
            "The operations that run on its target."),
    ]),
    replace(&[Kind::Type(TypeKind::Policy)], "a policy type", &[
        row("source", ALWAYS, Absent, STRING, "The path or the URL of its code."),
        row("properties", ALWAYS, Absent, PROPERTY_DEFINITIONS, docs::PROPERTIES),
    ]),
    add(&[TRIGGER_TYPE], &[
        row("source", ALWAYS, Absent, STRING, "The path or the URL of its code."),
        row("parameters", ALWAYS, Absent, PROPERTY_DEFINITIONS, docs::INPUTS),
    ]),
    replace(&[Kind::Property], "a property definition", &[
        row("type", ALWAYS, Absent, type_name(TypeKind::Data), docs::TYPE),
        row("description", ALWAYS, Absent, STRING, docs::DESCRIPTION),
        row("default", ALWAYS, Absent, VALUE, docs::DEFAULT),
        row("required", SinceRelease(DSL_1_2), Absent, BOOLEAN, docs::REQUIRED),
    ]),
    replace(&[Kind::Attribute], "a runtime property", &[
        row("type", ALWAYS, Absent, type_name(TypeKind::Data), docs::TYPE),
        row("description", ALWAYS, Absent, STRING, docs::DESCRIPTION),
        row("default", ALWAYS, Absent, VALUE, docs::DEFAULT),
        row("required", SinceRelease(DSL_1_2), Absent, BOOLEAN, docs::REQUIRED),
    ]),
    replace(&[Kind::Parameter], "an input", &[
        row("type", ALWAYS, Absent, type_name(TypeKind::Data), docs::TYPE),
        row("description", ALWAYS, Absent, STRING, docs::DESCRIPTION),
        row("default", ALWAYS, Absent, VALUE, docs::DEFAULT),
        row("required", SinceRelease(DSL_1_2), Absent, BOOLEAN, docs::REQUIRED),
        row("item_type", SinceRelease(DSL_1_4), Absent, type_name(TypeKind::Data),
            "The type of each item of the list."),
        row("constraints", ALWAYS, Absent, CONSTRAINTS, docs::CONSTRAINTS),
        row("display_label", SinceRelease(DSL_1_3), Absent, STRING, "What a form calls it."),
        row("hidden", SinceRelease(DSL_1_3), Absent, BOOLEAN,
            "With `true`, a form does not show it."),
        row("display", ALWAYS, Absent, definition(DISPLAY), "How a form shows it."),
    ]),
    add(&[WORKFLOW_PARAMETER], &[
        row("type", ALWAYS, Absent, type_name(TypeKind::Data), docs::TYPE),
        row("description", ALWAYS, Absent, STRING, docs::DESCRIPTION),
        row("default", ALWAYS, Absent, VALUE, docs::DEFAULT),
        row("required", SinceRelease(DSL_1_2), Absent, BOOLEAN, docs::REQUIRED),
        row("item_type", SinceRelease(DSL_1_4), Absent, type_name(TypeKind::Data),
            "The type of each item of the list."),
        row("constraints", ALWAYS, Absent, CONSTRAINTS, docs::CONSTRAINTS),
    ]),
    add(&[DISPLAY], &[
        row("rows", ALWAYS, Absent, TEXT, "The height of a `textarea`, in lines."),
    ]),
    replace(&[Kind::Interface], "an interface", &[]),
    replace(&[Kind::Operation], "an operation", &[
        row("implementation", ALWAYS, Absent, TEXT,
            "A script, or a task as `plugin.module.function`."),
        row("inputs", ALWAYS, Absent, INPUT_VALUES, docs::INPUTS)
            .shape_in_types(INPUT_DEFINITIONS),
        row("executor", ALWAYS, Absent, name(NameKind::Among(EXECUTORS)),
            "Whether it runs on the manager or on the host of its node."),
        row("max_retries", SinceRelease(DSL_1_1), Absent, TEXT,
            "How often it is tried again; `-1` is for ever."),
        row("retry_interval", SinceRelease(DSL_1_1), Absent, TEXT,
            "The seconds between two tries."),
        row("timeout", ALWAYS, Absent, TEXT, "The seconds after which it is stopped."),
        row("timeout_recoverable", ALWAYS, Absent, BOOLEAN,
            "With `true`, it is tried again after a timeout."),
    ]),
    replace(&[Kind::Node], "a node template", &[
        row("type", ALWAYS, Absent, type_name(TypeKind::Node), docs::TYPE),
        row("properties", ALWAYS, Absent, PROPERTY_VALUES, docs::PROPERTIES),
        row("interfaces", ALWAYS, Absent, INTERFACES, docs::INTERFACES),
        row("relationships", ALWAYS, Absent, list(Item::Definition(Kind::RequirementAssignment)),
            "The nodes that it is contained in, connected to or depends on."),
        row("capabilities", SinceRelease(DSL_1_3), Absent, definition(NODE_CAPABILITIES),
            "How it scales."),
        row("instances", ALWAYS, Absent, definition(INSTANCES),
            "How many instances it has. `capabilities` has taken its place."),
    ]),
    replace(&[Kind::RequirementAssignment], "a relationship", &[
        row("type", ALWAYS, Absent, type_name(TypeKind::Relationship), docs::TYPE),
        row("target", ALWAYS, Absent, name(NameKind::Node), "The node template that it leads to."),
        row("properties", ALWAYS, Absent, PROPERTY_VALUES, docs::PROPERTIES),
        row("source_interfaces", ALWAYS, Absent, INTERFACES,
            "The operations that run on the node that has the relationship."),
        row("target_interfaces", ALWAYS, Absent, INTERFACES,
            "The operations that run on its target."),
    ]),
    add(&[INSTANCES], &[
        row("deploy", ALWAYS, Absent, TEXT, docs::COUNT),
    ]),
    add(&[NODE_CAPABILITIES], &[
        row("scalable", ALWAYS, Absent, definition(SCALABLE), "How many instances the node has."),
    ]),
    add(&[SCALABLE], &[
        row("properties", ALWAYS, Absent, definition(SCALING),
            "The number of instances, and its bounds."),
    ]),
    add(&[SCALING], &[
        row("default_instances", ALWAYS, Absent, EXPRESSION,
            "How many instances a new deployment has."),
        row("min_instances", ALWAYS, Absent, EXPRESSION, "How few instances there may be."),
        row("max_instances", ALWAYS, Absent, EXPRESSION,
            "How many instances there may be, or `UNBOUNDED`."),
    ]),
    replace(&[Kind::Group], "a group", &[
        row("members", ALWAYS, Absent, names(NameKind::NodeOrGroup), docs::MEMBERS),
        row("policies", ALWAYS, Absent, definitions(NameKind::New, GROUP_POLICY),
            "What watches the members, and acts on them."),
    ]),
    add(&[GROUP_POLICY], &[
        row("type", ALWAYS, Absent, type_name(TypeKind::Policy), docs::TYPE),
        row("properties", ALWAYS, Absent, PROPERTY_VALUES, docs::PROPERTIES),
        row("triggers", ALWAYS, Absent, definitions(NameKind::New, Kind::Trigger), docs::TRIGGERS),
    ]),
    replace(&[Kind::Trigger], "a trigger", &[
        row("type", ALWAYS, Absent, STRING, "One of the `policy_triggers`."),
        row("parameters", ALWAYS, Absent, map(NameKind::New, Item::Expression), docs::INPUTS),
    ]),
    replace(&[Kind::Policy], "a policy", &[
        row("type", ALWAYS, Absent, name(NameKind::Among(&[SCALING_POLICY])), docs::TYPE),
        row("properties", ALWAYS, Absent, definition(SCALING),
            "The number of instances, and its bounds."),
        row("targets", ALWAYS, Absent, names(NameKind::Group), "The groups that it scales."),
    ]),
    add(&[OUTPUT], &[
        row("description", ALWAYS, Absent, STRING, docs::DESCRIPTION),
        row("value", ALWAYS, Absent, EXPRESSION, "What it gives."),
    ]),
    add(&[CAPABILITY], &[
        row("description", ALWAYS, Absent, STRING, docs::DESCRIPTION),
        row("value", ALWAYS, Absent, EXPRESSION, "What it gives."),
    ]),
    replace(&[Kind::Workflow], "a workflow", &[
        row("mapping", ALWAYS, Absent, STRING, "A script, or a task as `plugin.module.function`."),
        row("parameters", ALWAYS, Absent, definitions(NameKind::New, WORKFLOW_PARAMETER),
            docs::INPUTS),
        row("is_cascading", ALWAYS, Absent, BOOLEAN,
            "With `true`, it also runs on the deployments of components."),
        row("availability_rules", SinceRelease(DSL_1_4), Absent, definition(AVAILABILITY),
            "When it may be run."),
    ]),
    add(&[AVAILABILITY], &[
        row("available", ALWAYS, Absent, BOOLEAN, "With `false`, it cannot be run."),
        row("node_instances_active", ALWAYS, Absent,
            names(NameKind::Among(&["all", "partial", "none"])),
            "How many node instances have to be started."),
        row("node_types_required", ALWAYS, Absent, names(NameKind::New),
            "The deployment needs a node of one of these types."),
    ]),
    add(&[PLUGIN], &[
        row("executor", ALWAYS, Absent, name(NameKind::Among(EXECUTORS)),
            "Whether it runs on the manager or on the host of its node."),
        row("source", ALWAYS, Absent, STRING, "The path or the URL of its code."),
        row("install", ALWAYS, Absent, BOOLEAN, "With `false`, it is taken to be installed."),
        row("install_arguments", SinceRelease(DSL_1_1), Absent, STRING,
            "More arguments for `pip install`."),
        row("package_name", SinceRelease(DSL_1_2), Absent, STRING,
            "The name of its package on the manager."),
        row("package_version", SinceRelease(DSL_1_2), Absent, STRING,
            "The version of that package."),
        row("supported_platform", SinceRelease(DSL_1_2), Absent, STRING,
            "The platform that the package is built for."),
        row("distribution", SinceRelease(DSL_1_2), Absent, STRING,
            "The Linux distribution that it is built for."),
        row("distribution_version", SinceRelease(DSL_1_2), Absent, STRING,
            "The version of that distribution."),
        row("distribution_release", SinceRelease(DSL_1_2), Absent, STRING,
            "The name of that version."),
        row("properties_description", SinceRelease(DSL_1_5), Absent, STRING,
            "Says what its properties are for."),
        row("properties", SinceRelease(DSL_1_5), Absent,
            definitions(NameKind::New, PLUGIN_PROPERTY),
            "Values that an import of the plugin may set."),
    ]),
    add(&[PLUGIN_PROPERTY], &[
        row("type", ALWAYS, Absent, type_name(TypeKind::Data), docs::TYPE),
        row("description", ALWAYS, Absent, STRING, docs::DESCRIPTION),
        row("display_label", SinceRelease(DSL_1_3), Absent, STRING, "What a form calls it."),
        row("value", ALWAYS, Absent, EXPRESSION, "What it gives."),
    ]),
    add(&[LABEL], &[
        row("values", ALWAYS, Absent, list(Item::Expression), "The values of the label."),
    ]),
    add(&[SETTINGS], &[
        row("display_name", ALWAYS, Absent, EXPRESSION,
            "The name that a deployment is shown under."),
        row("id_template", ALWAYS, Absent, STRING, "The pattern of the id of a deployment."),
        row("default_groups", ALWAYS, Absent, list(Item::Expression),
            "The deployment groups that it joins."),
        row("default_schedules", ALWAYS, Absent, definitions(NameKind::New, SCHEDULE),
            "Workflows that run at set times."),
    ]),
    add(&[SCHEDULE], &[
        row("workflow", ALWAYS, Absent, STRING, "The workflow to run."),
        row("since", ALWAYS, Absent, STRING, "The time of the first run."),
        row("until", ALWAYS, Absent, STRING, "The time after which it no longer runs."),
        row("recurrence", ALWAYS, Absent, STRING, "The time between two runs, such as `1d`."),
        row("timezone", ALWAYS, Absent, STRING, "The zone of `since` and `until`."),
        row("weekdays", ALWAYS, Absent, names(NameKind::New),
            "The days on which it runs, such as `mo`."),
        row("count", ALWAYS, Absent, TEXT, "How often it runs."),
        row("slip", ALWAYS, Absent, TEXT, "The minutes by which a run may be late."),
        row("default_enabled", ALWAYS, Absent, BOOLEAN,
            "With `false`, it starts out switched off."),
        row("stop_after_fail", ALWAYS, Absent, BOOLEAN, "With `true`, a failed run is the last."),
        row("workflow_parameters", ALWAYS, Absent, map(NameKind::New, Item::Expression),
            docs::INPUTS),
        row("execution_arguments", ALWAYS, Absent, definition(EXECUTION),
            "How the workflow is run."),
    ]),
    add(&[EXECUTION], &[
        row("force", ALWAYS, Absent, BOOLEAN, "With `true`, it runs beside other workflows."),
        row("is_dry_run", ALWAYS, Absent, BOOLEAN, "With `true`, no operation is carried out."),
        row("wait_after_fail", ALWAYS, Absent, TEXT,
            "The seconds to wait for other tasks after one fails."),
        row("allow_custom_parameters", ALWAYS, Absent, BOOLEAN,
            "With `true`, it takes parameters that it does not declare."),
    ]),
];

#[rustfmt::skip]
pub const NATIVE_EDGE_KEYNAMES: &[KeynameChange] = &[
    add(&[Kind::File], &[
        row("input_groups", ALWAYS, Absent, TEXT_MAP,
            "The sections of the form that asks for the inputs."),
    ]),
    add(&[Kind::Parameter], &[
        row("allow_update", ALWAYS, Absent, BOOLEAN,
            "With `false`, an update of the deployment cannot change it."),
        row("only_with", ALWAYS, Absent, TEXT,
            "The values of other inputs with which it is asked for."),
        row("exclusive_with", ALWAYS, Absent, TEXT, "The inputs that cannot be given beside it."),
    ]),
    add(&[DISPLAY], &[
        row("group", ALWAYS, Absent, STRING, "The one of the `input_groups` that it stands in."),
        row("index", ALWAYS, Absent, TEXT, "Its place in that group."),
    ]),
];
