//! The list of all dialects, and the look-ups in it. A new dialect gets its line here.

use std::borrow::Cow;

use toscope_yaml::Node;

use crate::dialect::{self, Dialect, Extension, NON_NORMATIVE, ProfileFile};
use crate::grammar::{Grammar, Keynames, SpecialForms};
use crate::keynames::DefinitionKind;
use crate::on_demand::OnDemandProfile;
use crate::vendors::{
    alien4cloud, aria, cloudify, draft_2014, drafts, nfv, onap, openstack, tnb, unfurl, vintner,
    yorc,
};

/// In the order in which a file without a version is tried: the standards from the newest. 2.0
/// has no normative types, and so is taken only for a file that fits it better.
static GRAMMARS: &[Grammar] = &[
    Grammar::of(&dialect::V1_3).recognizing(OLDER_KEYNAMES),
    Grammar::of(&dialect::V1_2).recognizing(OLDER_KEYNAMES),
    Grammar::of(&dialect::V1_1).recognizing(OLDER_KEYNAMES),
    Grammar::of(&dialect::V1_0).recognizing(OLDER_KEYNAMES),
    Grammar::of(&dialect::V2_0),
    Grammar::of(&aria::NFV).recognizing(OLDER_KEYNAMES),
    Grammar::of(&openstack::NFV).recognizing(OLDER_KEYNAMES),
    Grammar::of(&openstack::MEC).recognizing(OLDER_KEYNAMES),
    Grammar::of(&alien4cloud::DSL).with_forms(OLDER_FORMS),
    Grammar::of(&alien4cloud::WD03).with_forms(OLDER_FORMS),
    Grammar::of(&draft_2014::DIALECT).with_forms(OLDER_FORMS),
    onap_grammar(&onap::POLICY),
    Grammar::of(&yorc::DIALECT).with_forms(OLDER_FORMS),
    Grammar::of(&unfurl::DIALECT).with_forms(&[&unfurl::UnfurlForms]),
    Grammar::of(&vintner::DIALECT).with_forms(&[&vintner::VintnerForms, &unfurl::UnfurlForms]),
    Grammar::of(&tnb::DIALECT).with_forms(&[&tnb::TnbForms]),
    Grammar::of(&cloudify::V1_5).with_forms(BLUEPRINT_FORMS),
    Grammar::of(&cloudify::V1_4).with_forms(BLUEPRINT_FORMS),
    Grammar::of(&cloudify::V1_3).with_forms(BLUEPRINT_FORMS),
    Grammar::of(&cloudify::V1_2).with_forms(BLUEPRINT_FORMS),
    Grammar::of(&cloudify::V1_1).with_forms(BLUEPRINT_FORMS),
    Grammar::of(&cloudify::V1_0).with_forms(BLUEPRINT_FORMS),
    Grammar::of(&cloudify::NATIVE_EDGE).with_forms(BLUEPRINT_FORMS),
];

static OLDER_KEYNAMES: &[&Extension] = &[&drafts::EXTENSION, &alien4cloud::EXTENSION];
static OLDER_FORMS: &[&dyn SpecialForms] = &[&drafts::DraftForms, &alien4cloud::Alien4CloudForms];
static BLUEPRINT_FORMS: &[&dyn SpecialForms] = &[&cloudify::BlueprintForms];
static ONAP_FORMS: &[&dyn SpecialForms] = &[&onap::OnapForms];

const fn onap_grammar(dialect: &'static Dialect) -> Grammar {
    Grammar::of(dialect).with_forms(ONAP_FORMS).recognizing(OLDER_KEYNAMES)
}

/// In the order in which a file without a version is tried.
pub fn dialects() -> impl Iterator<Item = &'static Dialect> + Clone {
    GRAMMARS.iter().map(|grammar| grammar.dialect)
}

pub(crate) fn dialect_named(name: &str) -> Option<&'static Dialect> {
    dialects().find(|dialect| dialect.is_named(name))
}

/// The dialect that `root` is read in. A vendor may declare a standard's version, and leave marks.
pub(crate) fn marked_dialect(declared: &'static Dialect, root: &Node) -> &'static Dialect {
    onap::by_marks(declared, root)
}

/// The dialect of the template inside a tool's own manifest, if `root` is one.
pub(crate) fn dialect_of_manifest(root: &Node) -> Option<&'static Dialect> {
    unfurl::is_manifest(root).then_some(&unfurl::DIALECT)
}

/// The dialect that a file is read in, where its importer or its package has a vendor's marks.
/// `package_has` tells whether that has a file at a path.
pub fn dialect_within(
    own: &'static Dialect,
    importer: Option<&Dialect>,
    package_has: &dyn Fn(&str) -> bool,
) -> &'static Dialect {
    // Cloudify merges all files first, and judges them by the version of the blueprint.
    if let Some(importer) = importer.filter(|it| it.blueprint && own.blueprint) {
        return dialect_named(importer.name()).unwrap_or(own);
    }
    // Unfurl reads its own forms in any file of 1.3.
    let is_for_unfurl =
        importer.is_some_and(|it| *it == unfurl::DIALECT || *it == vintner::DIALECT);
    if is_for_unfurl && *own == dialect::V1_3 {
        return &unfurl::DIALECT;
    }
    onap::by_surroundings(own, importer, package_has)
}

/// A dialect that is not in the list has no special forms.
pub(crate) fn grammar_of(dialect: &'static Dialect) -> Grammar {
    let is_of_onap = || onap::VARIANTS.iter().any(|it| it.onap == *dialect || it.sdc == *dialect);
    match GRAMMARS.iter().find(|it| it.dialect == dialect) {
        Some(grammar) => *grammar,
        None if is_of_onap() => onap_grammar(dialect),
        None => Grammar::of(dialect),
    }
}

/// The keynames that a kind of definition has in a dialect.
pub fn keynames_of(kind: DefinitionKind, dialect: &'static Dialect) -> Keynames<'static> {
    grammar_of(dialect).keynames(kind)
}

/// The built-in types that an import asks for by a well-known name, if it does.
pub fn named_profile(import: &str) -> Option<&'static [ProfileFile]> {
    let of_vendor =
        aria::imported_profile(import).or_else(|| alien4cloud::imported_profile(import));
    of_vendor.or_else(|| {
        // OASIS keeps the normative types at several addresses, all with these folders.
        let is_address =
            import.contains("://") && import.contains("oasis-open") && import.contains("/simple/");
        let dialect = if is_address {
            let in_address = |it: &&Dialect| {
                import.split('/').any(|part| it.title.strip_prefix("TOSCA ") == Some(part))
            };
            [&dialect::V1_3, &dialect::V1_2, &dialect::V1_1, &dialect::V1_0]
                .into_iter()
                .find(in_address)
        } else {
            dialect_named(import).filter(|it| it.name_prefix.is_none())
        };
        dialect.map(|it| it.profile)
    })
}

pub fn on_demand_profiles() -> [&'static OnDemandProfile; 1] {
    [&nfv::SOL001]
}

/// The text of a profile's facts. A binary that loads them on demand never calls this, and so
/// holds none.
pub fn built_in_facts(profile: &OnDemandProfile) -> Option<Cow<'static, str>> {
    match profile.id {
        "sol001" => Some(include_str!("../profiles/on-demand/sol001.facts").into()),
        "cloudify" => Some(include_str!("../profiles/on-demand/cloudify.facts").into()),
        _ => None,
    }
}

/// A hint on where a type of this name is built in.
pub fn home_of_type(name: &str) -> Option<String> {
    let heading = format!("\n  {name}:");
    let defines = |profile: &[ProfileFile]| profile.iter().any(|file| file.text.contains(&heading));
    if let Some(dialect) =
        dialects().find(|dialect| !dialect.is_lenient() && defines(dialect.profile))
    {
        return Some(format!("{} has a type of this name", dialect.title));
    }
    let hint = "the standard has it only as an example, so it has to be defined or imported";
    defines(NON_NORMATIVE).then(|| hint.to_owned())
}
