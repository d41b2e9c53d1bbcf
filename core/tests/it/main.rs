//! The tests of the core as a whole, a module for each topic. They are one binary, to link once.

mod archive_metadata;
mod archive_names;
mod arrangement;
mod corpus;
mod diagnostics;
mod digests;
mod edit;
mod evaluation;
mod fixes;
mod forms;
mod language_features;
mod matching;
mod model;
mod model_2_0;
mod normative_types;
mod numbers;
mod patterns;
mod project;
mod robustness;
mod rules;
mod structure;
mod support;
mod typed_model;
mod value_flow;
mod vendor_dialect;
mod views;
