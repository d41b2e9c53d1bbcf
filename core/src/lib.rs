//! Reads, checks, draws and edits TOSCA service templates.
