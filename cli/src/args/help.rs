//! What `--help` says below the options: examples, and what the exit status means.

pub const TOSCOPE: &str = "\
Examples:
  toscope validate service.yaml
  toscope graph service.yaml --format yaml
  toscope render service.yaml -o service.svg
  toscope doc service.yaml -o design.html
  toscope diff old.yaml service.yaml
  toscope upgrade old.yaml --to 2.0
  toscope edit service.yaml --in-place set postgres port 5433

It reads TOSCA 1.0 to 1.3 and 2.0, as YAML files or as archives (CSAR), and opens no
connection without --fetch. `toscope COMMAND --help` has more examples.

Exit status:
  0  no error, or the edit was made
  1  the template has errors, or the edit was refused
  2  wrong usage, or a file that cannot be read or written";

pub const VALIDATE: &str = "\
Examples:
  toscope validate
  toscope validate . --statistics
  toscope validate service.yaml --format json
  toscope validate service.yaml --fix
  toscope validate service.yaml --deny-warnings --format github
  toscope validate service.yaml --import-path nodetypes

Exit status:
  0  no error
  1  a template has errors, or with --deny-warnings has warnings; or a folder has no template
  2  wrong usage, or a path that cannot be read";

pub const GRAPH: &str = "\
Examples:
  toscope graph service.yaml
  toscope graph service.yaml --input cpus=8 --format yaml
  toscope graph service.yaml --format mermaid

Exit status:
  0  no error
  1  the template has errors; the graph is printed as far as it is known
  2  wrong usage, or a path that cannot be read";

pub const RENDER: &str = "\
Examples:
  toscope render service.yaml -o service.svg
  toscope render service.yaml --view order --theme dark
  toscope render service.yaml --focus postgres --legend

Exit status:
  0  no error
  1  the template has errors; it is drawn as far as it is known
  2  wrong usage, or a file that cannot be read or written";

pub const DOC: &str = "\
Examples:
  toscope doc service.yaml -o design.html
  toscope doc service.yaml -o design.md
  toscope doc service.yaml --input cpus=8 --format html

Exit status:
  0  no error
  1  the template has errors; the document is written, and lists them
  2  wrong usage, or a file that cannot be read or written";

pub const DIFF_USAGE: &str = "\
toscope diff [OPTIONS] <OLD> <NEW>
       toscope diff [OPTIONS] --rev <REV> <PATH>";

pub const DIFF: &str = "\
Examples:
  toscope diff old.yaml service.yaml
  toscope diff --rev HEAD service.yaml --exit-code
  toscope diff --rev main . --format markdown --deny-breaking
  toscope diff old.yaml service.yaml --format svg

Exit status:
  0  it was compared, even if a side has errors; the report says so
  1  with --exit-code, something has changed; with --deny-breaking, something breaks
  2  wrong usage, or a path or a revision that cannot be read";

pub const UPGRADE: &str = "\
Examples:
  toscope upgrade old.yaml --to 2.0
  toscope upgrade old.yaml --to 2.0 -o upgraded
  toscope upgrade shop --to 1.3 --in-place

Exit status:
  0  all was upgraded
  1  something is left to do by hand, which standard error lists; the rest was upgraded
  2  wrong usage, or it cannot be upgraded, read or written; no file has changed";

pub const PACK: &str = "\
Examples:
  toscope pack shop -o shop.csar
  toscope pack shop -o shop.csar --entry service.yaml
  toscope pack shop -o shop.zip --hidden

Exit status:
  0  the package was written, and has no error
  1  it was written and has errors; or a signature would break, and nothing was written
  2  wrong usage, or a file that cannot be read, packed or written";

pub const EDIT: &str = "\
Examples:
  toscope edit service.yaml set postgres port 5433
  toscope edit service.yaml --in-place set vm mem_size 16GB --capability host
  toscope edit service.yaml --in-place add reports Database --host postgres --set name=reports
  toscope edit service.yaml --in-place connect reports dependency vm
  toscope edit service.yaml --in-place rename reports figures

Exit status:
  0  the edit was made, whatever else is wrong in the file
  1  the edit was refused, and the file is untouched
  2  wrong usage, or a file that cannot be read or written";

pub const LSP: &str = "\
Examples:
  toscope lsp

An editor starts it, and speaks the Language Server Protocol with it. It checks a folder as
`toscope validate` does, with the settings of `toscope.toml`, and opens no connection.

Exit status:
  0  the editor has shut it down
  1  the editor has gone without a shutdown
  2  wrong usage, or the editor cannot be written to";
